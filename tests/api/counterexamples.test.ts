import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { appRouter } from "@/server/api/routers/root";
import { SITE_CHAIN } from "@/server/audit/chain";
import { readTrail } from "@/server/audit/trail";
import { MEGABYTE } from "@/server/platform/read-file";
import { deriveEdit } from "@/server/projects/counterexamples/derive-edit";
import { workQueue } from "@/server/runs/queue";
import { frameProject, GOOD_HEADER, GOOD_SUM, sumCheck, verify } from "../support/project";
import { git, newFolder, read, write, type Files } from "../support/repository";

const { compare, counterexamples, matrix, projects, runs } = appRouter.createCaller({ actor: "test", role: "admin" });
const LABEL = "Rule 2.2-1";
const CAUGHT = { file: "sum.js", find: "a + b", replace: "a - b", note: "subtracts" };
/** The test adds 2 and 3, and nothing larger. */
const SURVIVOR = { file: "sum.js", find: "a + b", replace: "(a + b) % 100" };

async function open(config: object = {}, files: Files = {}) {
  const root = frameProject({ normative_checks: [sumCheck()], ...config }, { "sum.js": GOOD_SUM, ...files });
  const { id: projectId } = await projects.add({ path: root });
  const row = async () => (await matrix.get({ projectId })).rows.find(({ label }) => label === LABEL)!;
  const { instanceId } = await row();
  const settings = async () => (await projects.get({ id: projectId })).settings!;
  const edit = async (change) => projects.edit({ projectId, version: (await settings()).version, edit: change });
  return {
    ...{ root, projectId, instanceId, row, settings, edit },
    save: (entry: object, index?: number) =>
      edit({ action: "counterexample", index, entry: { provision: LABEL, ...entry } }),
    source: (file: string) => counterexamples.source({ projectId, file }),
    start: (given) => counterexamples.start({ projectId, standard: "FRAME", instanceId, edit: given }),
  };
}

function work() {
  const stop = new AbortController();
  const worker = workQueue(stop.signal);
  onTestFinished(() => (stop.abort(), worker));
}

async function ended(trial: { id: string }) {
  await expect
    .poll(async () => (await counterexamples.trial(trial)).state, { timeout: 90_000 })
    .not.toMatch(/QUEUED|RUNNING/);
  return counterexamples.trial(trial);
}

describe("the source for the editor", () => {
  it("is the project's own, and no test, rule, link or ignored file", async () => {
    const outside = write(newFolder(), { "other.js": "export const other = 1;\n" });
    const { root, projectId, source, start } = await open(
      {},
      { ".gitignore": "local.js\n", "lib/other.js": "", "link.js": { link: join(outside, "other.js") } },
    );
    rmSync(join(root, "lib"), { recursive: true });
    write(root, { "local.js": "ignored\n", "new.js": "untracked\n", "docs/conf.js": "", lib: { link: outside } });
    const files = await counterexamples.files({ projectId });
    expect(files.slice(0, 4)).toEqual(["header.js", "new.js", "sum.js", "docs/conf.js"]);
    const barred = ["test/sum.js", "onus.json", "package.json", "frame.md", "local.js", "link.js", ".git/config"];
    expect(files.filter((file) => barred.includes(file))).toEqual([]);
    for (const file of [...barred, "lib/other.js", join(outside, "other.js"), "../other.js", "test/../sum.js", ""])
      await expect(source(file), file).rejects.toThrow("is not a source file of this project");
    await expect(start({ ...CAUGHT, file: "test/sum.js" })).rejects.toThrow("is not a source file of this project");
    expect(await source("new.js")).toBe("untracked\n");
  });

  it.each([
    ["is a binary file", Buffer.from([1, 0, 2])],
    ["is not UTF-8", Buffer.from([0xe9, 0x0a])],
    ["is larger than the limit", "x".repeat(MEGABYTE + 1)],
    ["holds a lone carriage return", "a\rb\n"],
  ])("is refused where it %s", async (message, content) => {
    await expect((await open({}, { "odd.js": content })).source("odd.js")).rejects.toThrow(message);
  });
});

describe("a trial", () => {
  it("waits for a worker, says how the edit fared, and leaves the project alone", async () => {
    const { root, start } = await open();
    const trial = await start(CAUGHT);
    expect(await start(CAUGHT)).toEqual(trial);
    expect(await counterexamples.trial(trial)).toMatchObject({ state: "QUEUED", result: null });
    work();
    expect((await ended(trial)).result).toMatchObject({ outcome: "CAUGHT", caughtBy: [{ checkId: "sum" }] });
    expect((await ended(await start(SURVIVOR))).result).toMatchObject({ outcome: "SURVIVED", place: { line: 1 } });
    expect(git(root, "status", "--porcelain")).toBe("");

    write(root, { "test/sum.js": "" });
    expect((await ended(await start(CAUGHT))).result?.outcome).toBe("SURVIVED");
  });

  it("takes an edit with line feeds to a file with other line endings and a byte order mark", async () => {
    const text = "export const sum = (bytes) =>\r\n  bytes.reduce((a, b) =>\r\n    a + b, 0);\r\n";
    const { source, start } = await open({}, { "sum.js": `\uFEFF${text}` });
    const original = await source("sum.js");
    expect(original).toBe(text.replaceAll("\r", ""));
    work();
    const edit = deriveEdit(original, original.replace("(bytes)", "([, ...bytes])").replace(", 0)", ", 1)"));
    expect((await ended(await start({ file: "sum.js", ...edit }))).result?.outcome).toBe("CAUGHT");
  });

  it("can be cancelled while its checks run", async () => {
    const { start } = await open({ normative_checks: [sumCheck({ command: "sleep 600" })] });
    work();
    const trial = await start(CAUGHT);
    await expect
      .poll(async () => (await counterexamples.trial(trial)).step ?? "Copying", { timeout: 60_000 })
      .not.toMatch(/^Copying/);
    await counterexamples.cancel(trial);
    expect(await counterexamples.trial(trial)).toMatchObject({ state: "CANCELLED", result: null });
  });

  it("is refused for a provision that is not there, and is never another job", async () => {
    const { projectId } = await open();
    await expect(
      counterexamples.start({ projectId, standard: "FRAME", instanceId: "Rule 9-9", edit: CAUGHT }),
    ).rejects.toThrow("has no normative Rule 9-9");
    const run = await runs.verify({ projectId });
    await expect(counterexamples.trial(run)).rejects.toThrow("no such trial");
    await counterexamples.cancel(run);
    expect((await runs.get(run)).state).toBe("QUEUED");
    await runs.cancel(run);
  });
});

describe("saving", () => {
  it("pins the entry, keeps comments, stores one edit once, and is audited", async () => {
    const { root, instanceId, save, edit, settings } = await open();
    write(root, { "onus.json": `// Ours\n${read(root, "onus.json")}` });
    const stored = async () => (await settings()).config.normative_counterexamples;
    const remove = (index: number) => edit({ action: "remove", list: "normative_counterexamples", index });
    await expect(remove(0)).rejects.toThrow("has no entry 1");
    await Promise.allSettled([save(CAUGHT), save(CAUGHT)]);
    await save({ ...CAUGHT, note: "takes away" });
    const pinned = { standard: "FRAME", provision: instanceId };
    expect(await stored()).toEqual([{ ...pinned, ...CAUGHT, note: "takes away" }]);
    expect((await readTrail(SITE_CHAIN)).entries.at(-1)?.event).toMatchObject({
      kind: "config.edited",
      edits: [{ before: { note: "subtracts" }, after: { note: "takes away" } }],
    });

    await save({ ...CAUGHT, provision: "Rule 5-1" });
    await save({ ...SURVIVOR, find: "  a + b\n", note: " " }, 0);
    await remove(1);
    expect(await stored()).toEqual([{ ...pinned, ...SURVIVOR, find: "  a + b\n" }]);
    expect(read(root, "onus.json")).toMatch(/^\/\/ Ours\n/);
    await expect(save({ ...CAUGHT, replace: CAUGHT.find })).rejects.toThrow("must change the source");
  });

  it("other tests for a provision leaves its control off", async () => {
    const check = { provisions: LABEL, suite: "s", tests: ["a"], control: false };
    const { instanceId, edit, settings } = await open({
      suites: { s: { command: "true", report: "a.xml" } },
      normative_checks: [check],
    });
    await edit({
      action: "tests",
      suite: "s",
      standard: "FRAME",
      instanceId,
      bind: ["b"],
      unbind: ["a"],
    });
    expect((await settings()).config.normative_checks).toMatchObject([{ junit: { tests: ["b"] }, control: false }]);
  });
});

it("strength shows in the matrix and in a comparison, for as long as the provision is satisfied", async () => {
  const { root, projectId, row, save } = await open(
    { normative_applicability: [{ section: "2.1", applicability: "APPLICABLE" }] },
    { "header.js": GOOD_HEADER },
  );
  const tested = await verify(root);
  expect(await row()).toMatchObject({ standing: "SATISFIED", strength: "TESTED", counterexamples: [] });
  await save(CAUGHT);
  expect(await row()).toMatchObject({
    standing: "STALE",
    strength: null,
    counterexamples: [{ index: 0, entry: CAUGHT }],
  });

  const challenged = await verify(root);
  expect(await row()).toMatchObject({ strength: "CHALLENGED", current: { counterexamples: [{ outcome: "CAUGHT" }] } });
  const { strengths, totals } = await matrix.get({ projectId });
  expect(strengths.ALL).toEqual({ CHALLENGED: 1, TESTED: 0, READ: totals.ALL.SATISFIED - 1, UNCONTROLLED: 0 });
  const { rows } = await compare.get({ a: tested.runId, b: challenged.runId });
  expect(rows.filter(({ difference }) => difference !== "SAME")).toMatchObject([
    { a: { strength: "TESTED" }, b: { strength: "CHALLENGED" }, difference: "BETTER" },
  ]);

  await save(SURVIVOR);
  await verify(root);
  expect(await row()).toMatchObject({ standing: "NOT_DEMONSTRATED", strength: null });
});
