import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Host } from "@/server/coding/host";
import { governingFilesOf, standardFilesOf } from "@/server/projects/config/governing-files";
import { loadProjectAt } from "@/server/runs/gate/base-project";
import { takeStart } from "@/server/runs/gate/start-tree";
import { runPatch, submission } from "../support/project";
import { git, repository, write, type Files } from "../support/repository";

const FOLDER = {
  "spec/1-start.md": "## 1 Start\n\nA pump MUST hum.\n",
  "spec/more/2-stop.md": "## 2 Stop\n\nA pump MUST close.\n",
};
const INCLUDES = {
  "spec/main.adoc": "== 1 Start\n\nA pump MUST hum.\n\ninclude::more/stop.adoc[]\n\ninclude::later.adoc[]\n",
  "spec/more/stop.adoc": "== 2 Stop\n\nA pump MUST close.\n",
};

let count = 0;
const bound = (path: string, files: Files) =>
  repository({
    "onus.json": JSON.stringify({ standards: [{ id: `PUMP${++count}`, revision: "1", path }], test_commands: [] }),
    "pump.js": "",
    ...files,
  });
const load = (root: string, order = {}) => loadProjectAt(submission(root).project, "test", order);
const textsOf = ({ standards }) => standards[0].document.provisions.map(({ text }) => text);

describe.each([
  ["a folder", "spec/", FOLDER, "spec/more/2-stop.md", "spec/3-new.md"],
  ["a file with includes", "spec/main.adoc", INCLUDES, "spec/more/stop.adoc", "spec/later.adoc"],
])("a path that names %s", (_, path, files, part, added) => {
  const edits = { [part]: null, [added]: "A pump MAY leak.\n" };
  const TEXTS = ["A pump MUST hum.", "A pump MUST close."];

  it("is read as the base commit has it, and as the same standard as the checkout gave", async () => {
    const root = bound(path, files);
    write(root, edits);
    const base = { ref: "HEAD", commit: git(root, "rev-parse", "HEAD").trim() };
    expect(textsOf(await load(root, { base }))).toEqual(TEXTS);
    await expect(load(root)).rejects.toThrow(/different provisions/);
    write(root, { ...files, [added]: null });
    expect(textsOf(await load(root))).toEqual(TEXTS);
  });

  it("is read as an agent's start has it", async () => {
    const root = bound(path, files);
    const start = await takeStart(submission(root).project);
    write(root, edits);
    expect(textsOf(await load(root, { start }))).toEqual(TEXTS);
  });

  it("is not the change's to edit or add to", async () => {
    const result = await runPatch(bound(path, files), "Make pump.js comply with section 1.", edits);
    const [note] = /the change edits [^;]*;/.exec(JSON.stringify(result)) ?? [];
    expect([note?.includes(part), note?.includes(added)]).toEqual([true, true]);
  });

  it("is kept from the coder, while code beside it is no rule", async () => {
    const root = bound(path, files);
    const project = await load(root);
    const host = new Host({ copy: { root }, projectRoot: root, standardFiles: standardFilesOf(project) });
    expect(() => host.locate(part)).toThrow(/the standard itself/);
    expect(host.locate("pump.js").absolute).toBe(join(root, "pump.js"));
    expect(governingFilesOf(project)("spec/tool.js")).toBe(false);
  });
});

it("follows no link out of a standard's folder", async () => {
  const outside = {
    "notes/a.md": "A pump MUST leak.",
    "spec/3.md": { link: "../notes/a.md" },
    "spec/notes": { link: "../notes" },
  };
  const project = await load(bound("spec", { ...FOLDER, ...outside }));
  expect(textsOf(project)).toHaveLength(2);
  expect(project.standards[0].document.warnings).toEqual([expect.stringContaining("3.md")]);
});

it("refuses the project's own folder as its standard", async () => {
  await expect(load(bound(".", FOLDER))).rejects.toThrow(/holds the whole project/);
});
