import { expect, it } from "vitest";
import { checkOf, draftOf } from "@/components/project/entries/check-draft";
import { editProject, type ProjectEdit } from "@/server/projects/edit-project";
import { loadProject } from "@/server/projects/load-project";
import { newProject } from "@/server/projects/project";
import { addProject } from "@/server/projects/projects";
import { standardDiff } from "@/server/projects/switch-revision";
import { addStandard } from "@/server/standards/store/standards";
import { read, repository, write } from "../support/repository";

const TEXTS = {
  "1": "## 1 Nodes\n\nA node MUST greet. The hop limit MUST be set to 7.\n\n## 2 Logs\n\nLogs MUST rotate.",
  "2": "## 1 Nodes\n\nKeys MUST expire. A node MUST greet. The hop limit MUST be set to 9.\n\n## 2 Tails\n\nTails MUST wag.\n\n## 3 Logs\n\nLogs MUST rotate.",
};
for (const [revision, text] of Object.entries(TEXTS))
  await addStandard({ id: "W", revision, fileName: "w.md", bytes: Buffer.from(`# Wire\n\n${text}\n`), actor: "test" });

const waiver = { applicability: "NOT_APPLICABLE", reason: "Not ours." };
const CONFIG = {
  standards: [{ id: "W", revision: "1" }],
  normative_applicability: [
    { provision: "Requirement 1-2", ...waiver },
    { section: "2", ...waiver },
    { section: "1", ...waiver },
    { provision: "Requirement 1-3", ...waiver },
  ],
  normative_checks: [{ id: "greets", provisions: "Requirement 1-1", command: "true" }],
  normative_symbols: [{ provision: "Requirement 2-1", symbol: "rotate" }],
  work_packages: { "m/WP01": { provisions: ["2", "Requirement 1-1"] }, "m/WP02": { provisions: ["Requirement 1-2"] } },
};
const BIND = { action: "bind", standard: { id: "W", revision: "2" }, copyIntoProject: false } as const;
const project = () => repository({ "onus.json": `// kept\n${JSON.stringify(CONFIG, null, 2)}` });

async function after(...edits: ProjectEdit[]) {
  const root = project();
  const { id: projectId } = await addProject(root, "test");
  for (const edit of edits) await editProject({ projectId, edit, actor: "test" });
  const loaded = await loadProject(newProject(root), "test");
  const texts = loaded.bindings.all.flatMap(({ provisions }) =>
    provisions.map(({ instanceId }) => loaded.standards[0]!.provision(instanceId)!.text),
  );
  return { ...loaded, texts };
}

it("carries over what is unchanged under its new label, and lets the rest bind nothing", async () => {
  const { folder, config, texts, bindings, cautions } = await after(BIND);
  expect(texts).toEqual(["Logs MUST rotate.", "A node MUST greet.", "Logs MUST rotate."]);
  expect(bindings.problems.map(({ index }) => index)).toEqual([0, 2, 3]);
  expect(config.work_packages["m/WP01"]!.provisions).toEqual(["3@f54e450892dc", "Requirement 1-2@d9281d1ff13e"]);
  expect(cautions).toEqual([expect.stringContaining("m/WP02 binds nothing")]);
  expect(read(folder, "onus.json")).toMatch(/^\/\/ kept/);
});

it("binds nothing when carrying over is declined, or the old revision was unbound first", async () => {
  expect((await after({ ...BIND, carryOver: false })).texts).toEqual([]);
  expect((await after({ action: "remove", list: "standards", index: 0 }, BIND)).texts).toEqual([]);
});

it("carries over the unchanged provisions of a check that has a changed one too", async () => {
  const entry = { id: "both", provisions: ["Requirement 1-2", "Requirement 2-1"], command: "true" };
  const { bindings } = await after({ action: "check", entry }, BIND);
  expect(bindings.all.find((each) => each.entry.id === "both")!.provisions).toMatchObject([
    { label: "Requirement 3-1" },
  ]);
  expect(bindings.omissions.at(-1)!.message).toMatch(/Check both binds only some.*"Requirement 1-2" of W 2 no longer/);
});

it("keeps a flagged check in its suite when it is mended", async () => {
  const suites = { unit: { command: "true", report: "out.xml" } };
  const line = { provisions: ["Requirement 1-2"], suite: "unit", tests: ["C > hops"], decisive: true };
  const root = repository({
    "onus.json": JSON.stringify({ standards: CONFIG.standards, suites, normative_checks: [line] }),
  });
  const added = await addProject(root, "test");
  const edit = (change: ProjectEdit) => editProject({ projectId: added.id, edit: change, actor: "test" });
  await edit(BIND);
  const { config, bindings } = await loadProject(added, "test");
  expect(bindings.problems).toHaveLength(1);

  const flagged = config.normative_checks[0]!;
  const entry = checkOf({ ...draftOf(flagged), revision: undefined, provisions: ["Requirement 1-3"] }, flagged);
  await expect(edit({ action: "check", index: 0, entry: { ...entry, command: "false" } })).rejects.toThrow(
    "of the suite unit",
  );
  await edit({ action: "check", index: 0, entry });
  expect(JSON.parse(read(root, "onus.json")).normative_checks).toEqual([
    { ...line, standard: "W", provisions: [expect.stringMatching(/^Requirement 1-3@/)] },
  ]);
});

it("lets no entry land on other words after a switch by hand", async () => {
  const root = write(project(), { "onus.json": JSON.stringify({ ...CONFIG, standards: [BIND.standard] }) });
  const { bindings, cautions } = await loadProject(newProject(root), "test");
  expect(bindings.all).toEqual([]);
  expect(bindings.problems[0]!.message).toContain('"Requirement 1-2" was written for W 1');
  expect(cautions).toHaveLength(2);
});

it("shows which bindings each difference affects", async () => {
  const { changed, added } = await standardDiff({
    id: "W",
    from: "1",
    to: "2",
    project: newProject(project()),
    actor: "test",
  });
  expect(changed[0]!.bindings).toEqual(["Waiver of Requirement 1-2", "Waiver of section 1", "Work package m/WP02"]);
  expect(added.map(({ bindings }) => bindings)).toEqual([["Waiver of section 1"], []]);
});
