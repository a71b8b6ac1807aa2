import { renameSync } from "node:fs";
import { expect, it } from "vitest";
import { SITE_CHAIN } from "@/server/audit/chain";
import { readTrail } from "@/server/audit/trail";
import { database } from "@/server/platform/db/client";
import { editProject } from "@/server/projects/edit-project";
import { loadProject } from "@/server/projects/load-project";
import { newProject } from "@/server/projects/project";
import { addProject, removeProject } from "@/server/projects/projects";
import { standardDiff, switchPlan } from "@/server/projects/switch-revision";
import { makeCorrection } from "@/server/standards/corrections/store/make";
import { setLicence, termsOf, withdrawConsent } from "@/server/standards/store/consent";
import { removeStandard, renameStandard } from "@/server/standards/store/manage";
import { relistStandard, retirementOf } from "@/server/standards/store/retired";
import { addStandard, listedStandards, loadStandard } from "@/server/standards/store/standards";
import { repository } from "../support/repository";

const OLD = "A node MUST greet. Logs MUST rotate. Logs MUST rotate.";
const NEW = "Keys MUST expire. A node MUST greet.";
const ref = (id, revision = "1") => ({ id, revision });
const add = (standard, text = OLD) =>
  addStandard({ ...standard, fileName: "w.md", bytes: Buffer.from(`# Wire\n\n## 1 Nodes\n\n${text}\n`), actor: "t" });
const texts = async (standard) =>
  (await loadStandard(standard)).document.provisions.filter(({ modality }) => modality).map(({ text }) => text);
const revisions = async (id) => (await listedStandards()).filter((each) => each.id === id).map((each) => each.revision);
const binding = (standard, rest = {}) =>
  repository({ "onus.json": JSON.stringify({ standards: [standard], ...rest }), "a.js": "greet();" });
const check = (provision) => ({ normative_checks: [{ id: "c", provisions: provision, command: "true" }] });
const lastEvent = async () => (await readTrail(SITE_CHAIN)).entries.at(-1).event;

async function dismissFirst(standard) {
  const [{ instanceId, section }] = (await loadStandard(standard)).document.provisions;
  await makeCorrection(standard, { action: "dismiss", provision: instanceId, section, reason: "An example." }, "t");
}

it("lists revisions in their own order", async () => {
  for (const revision of ["1.10", "2.0", "v1.9", "2.0-rc1"]) await add(ref("ORDER", revision));
  expect(await revisions("ORDER")).toEqual(["v1.9", "1.10", "2.0-rc1", "2.0"]);
  await expect(removeStandard({ id: "ORDER" }, "t")).rejects.toThrow("Say which");
});

it("frees a name that nothing used, and the next text inherits nothing", async () => {
  const standard = await add(ref("SLIP"));
  await setLicence(standard, "PUBLIC", "t");
  await dismissFirst(standard);
  await removeStandard({ id: "SLIP" }, "t");
  expect(await lastEvent()).toMatchObject({ kind: "standard.removed", standard: ref("SLIP"), kept: false });
  await add(ref("SLIP"), NEW);
  expect(await texts(standard)).toEqual(["Keys MUST expire.", "A node MUST greet."]);
  expect((await termsOf(standard)).licence).toBe("LICENSED");
});

it("refuses to remove what is bound, and keeps the words of what once was", async () => {
  const standard = ref('O"N\\CE');
  await add(standard);
  const { id: projectId } = await addProject(repository({ "a.js": "" }), "t");
  await editProject({ projectId, edit: { action: "bind", standard, copyIntoProject: false }, actor: "t" });
  await expect(removeStandard(standard, "t")).rejects.toThrow("is bound by");
  await removeProject(projectId, "t");
  expect(await removeStandard(standard, "t")).toMatchObject({ kept: true });
  expect(await revisions(standard.id)).toEqual([]);
  await expect(add(standard, NEW)).rejects.toThrow("different provisions");
  await add(ref("RIVAL"), NEW);
  await expect(renameStandard(ref("RIVAL"), standard, "t")).rejects.toThrow("Choose another name");
  await relistStandard(await add(standard), "t");
  expect(await revisions(standard.id)).toEqual(["1"]);
});

it("keeps what an unlisted or unreadable project may need", async () => {
  await Promise.all([add(ref("CI")), add(ref("AWAY"))]);
  await loadProject(newProject(binding(ref("CI"), check("Requirement 1-1"))), "t");
  expect(await removeStandard(ref("CI"), "t")).toMatchObject({ kept: true, unread: [] });

  const { id, name, folder } = await addProject(binding(ref("AWAY")), "t");
  renameSync(folder, `${folder}-away`);
  expect(await removeStandard(ref("AWAY"), "t")).toMatchObject({ kept: true, unread: [{ id, name }] });
  renameSync(`${folder}-away`, folder);
  expect((await loadProject(newProject(folder), "t")).unavailable).toEqual([]);
});

it("renames every revision or none", async () => {
  for (const standard of [ref("A"), ref("A", "2"), ref("B", "2")]) await add(standard);
  await expect(renameStandard({ id: "A" }, { id: "B" }, "t")).rejects.toThrow("already a standard B 2");
  await expect(renameStandard({ id: "A" }, { id: " " }, "t")).rejects.toThrow("one line");
  await renameStandard({ id: "A" }, { id: "C" }, "t");
  expect([await revisions("A"), await revisions("B"), await revisions("C")]).toEqual([[], ["2"], ["1", "2"]]);
});

it("takes corrections and terms to the new name, while a project on the old one goes on and can follow", async () => {
  const [before, after, endpoint] = [ref("WRIE"), ref("WIRE", "2024"), "https://model.example"];
  await dismissFirst(await add(before));
  await (await database()).consent.create({ data: { standardId: "WRIE", revision: "1", endpoint, actor: "t" } });
  const project = await addProject(binding(before, check("Requirement 1-3")), "t");
  await renameStandard(before, after, "t");
  expect(await lastEvent()).toEqual({ kind: "standard.renamed", standard: before, to: after, kept: true });
  expect(await texts(after)).toHaveLength(2);
  expect((await loadProject(project, "t")).bindings.all).toHaveLength(1);
  await expect(removeStandard(after, "t")).rejects.toThrow("is bound by");

  expect((await termsOf(before)).consents).toHaveLength(1);
  await withdrawConsent(after, endpoint, "t");
  expect((await termsOf(before)).consents).toEqual([]);

  const edit = { action: "bind", standard: after, replaces: "WRIE", copyIntoProject: false } as const;
  await editProject({ projectId: project.id, edit, actor: "t" });
  const { bindings, config } = await loadProject(project, "t");
  expect(bindings.all[0].provisions).toMatchObject([{ standard: after, label: "Requirement 1-3" }]);
  expect(config.standards).toEqual([{ ...after, cited_as: ["WRIE"] }]);

  await renameStandard(after, before, "t");
  expect([await retirementOf(before), (await retirementOf(after)).renamedTo]).toEqual([undefined, before]);
});

it.each([
  ["in its place", [ref("RFC1")]],
  ["that is bound beside it", [ref("RFC1"), ref("RFC2")]],
])("carries every kind of entry over to another standard %s", async (_, standards) => {
  await Promise.all([add(ref("RFC1")), add(ref("RFC2"), NEW)]);
  const [standard, provision] = ["RFC1", "Requirement 1-1"];
  const project = await addProject(
    binding(ref("RFC1"), {
      standards,
      normative_applicability: [
        { standard, provision, applicability: "APPLICABLE" },
        { standard, provision: "Requirement 1-2", applicability: "NOT_APPLICABLE", reason: "No logs." },
      ],
      normative_checks: [{ id: "c", standard, provisions: provision, command: "true" }],
      normative_symbols: [{ standard, provision, symbol: "greet" }],
      normative_counterexamples: [{ standard, provision, file: "a.js", find: "greet", replace: "" }],
      normative_deviations: [{ standard, provision, reason: "Later." }],
      work_packages: { "m/WP01": { standard, provisions: [provision] } },
    }),
    "t",
  );
  const { moved } = await standardDiff({ id: "RFC1", from: "1", toId: "RFC2", to: "1", project, actor: "t" });
  expect(moved[0].bindings).toHaveLength(6);
  const wanted = { standard: ref("RFC2"), replaces: "RFC1" };
  const { carried, flagged } = await switchPlan(project, wanted, "t");
  expect([carried.length, flagged.length]).toEqual([6, 1]);

  await editProject({ projectId: project.id, edit: { action: "bind", ...wanted, copyIntoProject: false }, actor: "t" });
  const { config, bindings, cautions } = await loadProject(project, "t");
  expect([config.standards, cautions]).toEqual([[ref("RFC2")], []]);
  expect(bindings.all.flatMap(({ provisions }) => provisions)).toMatchObject(
    Array(5).fill({ standard: ref("RFC2"), label: "Requirement 1-2" }),
  );
  expect(bindings.problems).toMatchObject([{ message: expect.stringContaining("it is for RFC1 revision 1") }]);
});
