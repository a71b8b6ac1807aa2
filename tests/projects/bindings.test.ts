import { describe, expect, it } from "vitest";
import { resolvePackage } from "@/server/projects/config/work-packages";
import { editProject, type ProjectEdit } from "@/server/projects/edit-project";
import { loadProject } from "@/server/projects/load-project";
import { declareInBulk } from "@/server/projects/matrix/declare";
import { newProject } from "@/server/projects/project";
import { addProject } from "@/server/projects/projects";
import { loadProjectAt } from "@/server/runs/gate/base-project";
import { addStandard, loadStandard } from "@/server/standards/store/standards";
import { verify } from "../support/project";
import { commit, git, newFolder, read, repository, write } from "../support/repository";

const text = (first: string, second: string) => `# Title\n\n## 1 One\n\n${first}\n\n## 2 Two\n\n${second}\n`;
const TEXTS = {
  "BASE 1": text("Encoders MUST pad. Decoders MUST reject junk.", "Lines MUST NOT wrap."),
  "BASE 2": text("Encoders MUST pad. Decoders MUST skip junk.", "Lines MUST NOT wrap. Keys MUST be wiped."),
  "QUIC 1": text("Peers MUST encrypt. Peers MUST ack.", "Streams MUST end.\n\n## 3 Three\n\nPaths MUST be probed."),
};
for (const [name, body] of Object.entries(TEXTS)) {
  const [id, revision] = name.split(" ");
  await addStandard({ id, revision, fileName: "s.md", bytes: Buffer.from(body), actor: "test" });
}
const [BASE, BASE_2, QUIC] = Object.keys(TEXTS).map((name) => ({ id: name.slice(0, 4), revision: name.slice(5) }));
const [PAD, JUNK] = (await loadStandard(BASE)).document.provisions;

const waiver = { section: "2", applicability: "NOT_APPLICABLE", reason: "Not ours." } as const;
const check = { id: "c", provisions: ["Requirement 1-1", "Requirement 1-2"], command: "true", control: false };
const symbol = { provision: "Requirement 1-1", symbol: "pad" };
const BY_HAND = {
  normative_applicability: [waiver],
  normative_checks: [check],
  normative_symbols: [symbol],
  work_packages: { "m/WP01": { provisions: ["Requirement 1-2", "2"] } },
};
const MEANT = ["Decoders MUST reject junk.", "Encoders MUST pad.", "Lines MUST NOT wrap."];

const settings = (config: object) => ({ "onus.json": JSON.stringify(config, null, 2) });
const bind = (standard): ProjectEdit => ({ action: "bind", standard, copyIntoProject: false });
const unbind = (index): ProjectEdit => ({ action: "remove", list: "standards", index });
const rebound = (root, ...standards) => settings({ ...JSON.parse(read(root, "onus.json")), standards });

async function edited(root: string, ...edits: ProjectEdit[]) {
  const { id: projectId } = await addProject(root, "test");
  for (const edit of edits) await editProject({ projectId, edit, actor: "test" });
  return root;
}

/** The words that the entries stand for, work packages included. */
function wordsIn(project) {
  const bound = project.bindings.all
    .flatMap(({ provisions }) => provisions)
    .map(({ standard, instanceId }) => project.standards.find(({ id }) => id === standard.id).provision(instanceId));
  const listed = resolvePackage(project, project.config, "m/WP01").listed.flatMap(({ standard, name }) => [
    ...standard.named(name),
    ...standard.within(name),
  ]);
  return [...new Set([...bound, ...listed].map((provision) => provision.text))].sort();
}
const words = async (root: string) => wordsIn(await loadProject(newProject(root), "test"));

/** With no history, and at a path that Onus has not seen. */
const elsewhere = (root: string, files = {}) => repository({ "onus.json": read(root, "onus.json"), ...files });

async function writtenByOnus() {
  const root = await edited(
    repository(settings({ standards: [BASE], suites: { unit: { command: "true", report: "out.xml" } } })),
    { action: "check", entry: check },
    { action: "symbol", entry: symbol },
    { action: "declare", entry: waiver },
    { action: "package", slug: "m", wp: "WP01", provisions: ["Requirement 1-2", "2"] },
    {
      action: "tests",
      suite: "unit",
      standard: "BASE",
      instanceId: JUNK.instanceId,
      bind: ["t"],
      unbind: [],
    },
  );
  const [{ id: projectId }, { version }] = [
    await addProject(root, "test"),
    await loadProject(newProject(root), "test"),
  ];
  const chosen = { sections: ["1"], provisions: [], applicability: "APPLICABLE" } as const;
  await declareInBulk({ projectId, version, standardId: "BASE", ...chosen }, "test");
  return root;
}
const writtenByHand = async () => repository(settings({ standards: [BASE], ...BY_HAND }));

describe.each([
  ["Onus", writtenByOnus],
  ["hand", writtenByHand],
])("entries written by %s", (_, make) => {
  it("keep their standard while Onus binds another and unbinds theirs", async () => {
    const root = await edited(await make(), bind(QUIC));
    expect(await words(elsewhere(root))).toEqual(MEANT);
    expect(await words(elsewhere(await edited(root, unbind(0))))).toEqual([]);
    expect(await words(elsewhere(await edited(root, bind(BASE))))).toEqual(MEANT);
  });

  it("keep it while a person does", async () => {
    const root = await make();
    expect(await words(commit(root, rebound(root, QUIC, BASE)))).toEqual(MEANT);
    expect(await words(commit(root, rebound(root, QUIC)))).toEqual([]);
    const clone = newFolder();
    git(clone, "clone", root, ".");
    expect(await words(clone)).toEqual([]);
    expect(
      wordsIn(
        await loadProjectAt(newProject(clone), "test", { ref: "main", commit: git(clone, "rev-parse", "HEAD").trim() }),
      ),
    ).toEqual([]);
    expect(await verify(clone)).toMatchObject({ exitCode: 3, constraints: [] });
  });

  it("bind only the words that a revision keeps, when a person switches to it", async () => {
    const root = await make();
    expect(await words(write(root, rebound(root, BASE_2)))).toEqual(["Encoders MUST pad."]);
  });
});

describe("an entry that Onus wrote", () => {
  it("needs no history to say that its label has other words", async () => {
    const root = await writtenByOnus();
    const { bindings } = await loadProject(newProject(repository(rebound(root, BASE_2))), "test");
    expect(bindings.omissions.map(({ message }) => message)).toEqual([
      expect.stringContaining("section 2 of BASE 2 no longer has the words"),
      expect.stringContaining("section 1 of BASE 2 no longer has the words"),
      expect.stringContaining('Check c binds only some of its provisions: "Requirement 1-2" of BASE 2 no longer'),
      expect.stringContaining("Check unit: BASE Requirement 1-2 binds nothing"),
    ]);
  });

  it("is not given the new words by an edit of its command", async () => {
    const root = repository(rebound(await writtenByOnus(), BASE_2));
    const [entry] = (await loadProject(newProject(root), "test")).config.normative_checks;
    await edited(root, { action: "check", index: 0, entry: { ...entry, command: "false" } });
    expect(await words(root)).toEqual(["Encoders MUST pad."]);
  });

  it("must say which standard it means", async () => {
    const root = repository(settings({ standards: [BASE, QUIC] }));
    await expect(edited(root, { action: "declare", entry: waiver })).rejects.toThrow("Both BASE 1 and QUIC 1 have 2");
  });
});

describe("an entry with no standard", () => {
  it("is held by what Onus has read, where git has nothing", async () => {
    const root = write(repository({ ".gitignore": "onus.json" }), settings({ standards: [BASE], ...BY_HAND }));
    expect(await words(root)).toEqual(MEANT);
    expect(await words(write(root, rebound(root, QUIC)))).toEqual([]);
    expect((await loadProject(newProject(root), "test")).bindings.problems[0].message).toContain(
      "section 2 was written for BASE 1",
    );
    write(root, settings({ standards: [QUIC], normative_applicability: [{ ...waiver, standard: "QUIC" }] }));
    expect(await words(root)).toEqual(["Streams MUST end."]);
  });

  it("is not handed over by a later edit through Onus", async () => {
    const root = await writtenByHand();
    await edited(write(root, rebound(root, QUIC)), { action: "check", index: 0, entry: check }, bind(BASE));
    expect(await words(elsewhere(root))).toEqual(MEANT);
  });

  it("goes with the standard that is unbound, if it might have been for either", async () => {
    const root = await edited(repository(settings({ standards: [BASE, QUIC], ...BY_HAND })), unbind(0));
    expect(await words(elsewhere(root))).toEqual([]);
  });

  it("keeps each name of several standards", async () => {
    const both = { ...check, provisions: ["Requirement 2-2", "Requirement 3-1"] };
    const root = await edited(repository(settings({ standards: [BASE_2, QUIC], normative_checks: [both] })), unbind(0));
    expect(await words(elsewhere(root))).toEqual(["Paths MUST be probed."]);
    expect((await loadProject(newProject(root), "test")).bindings.omissions).toHaveLength(1);
  });

  it("follows a standard that is renamed, and the words that an unstored revision had", async () => {
    const at = (id, revision) => ({ id, revision, path: "s.md" });
    const root = repository({ "s.md": TEXTS["BASE 1"], ...settings({ standards: [at("OLD", "1")], ...BY_HAND }) });
    expect(await words(write(root, rebound(root, at("NEW", "1"))))).toEqual(MEANT);
    expect(await words(commit(root, { "s.md": TEXTS["BASE 2"], ...rebound(root, at("NEW", "2")) }))).toEqual([
      PAD.text,
    ]);
  });
});

it("leaves a shared check, and coverage, whole when one of its provisions is dismissed", async () => {
  const corrections = [{ action: "dismiss", section: "1", provision: JUNK.instanceId, reason: "An example." }];
  const files = { "onus.corrections.json": JSON.stringify({ standards: [{ ...BASE, corrections }] }) };
  const work_packages = { "m/WP01": { provisions: check.provisions } };
  const root = repository({ ...settings({ standards: [BASE], normative_checks: [check], work_packages }), ...files });
  const result = await verify(root);
  expect([result.exitCode, result.status(PAD.label)]).toEqual([0, "SATISFIED"]);
  expect(result.report).toContain('"Requirement 1-2" was dismissed as no requirement; take it out');
  const project = await loadProject(newProject(root), "test");
  expect(resolvePackage(project, project.config, "m/WP01")).toMatchObject({
    isWhole: true,
    listed: [{ name: PAD.label }],
  });
});
