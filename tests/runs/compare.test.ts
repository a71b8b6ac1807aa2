import { expect, it } from "vitest";
import { runOption } from "@/components/run/compare/terms";
import { offeredCommits } from "@/server/projects/matrix/compare/commits";
import { compare } from "@/server/projects/matrix/compare/compare";
import { matrixOf } from "@/server/projects/matrix/matrix-of";
import { addProject } from "@/server/projects/projects";
import { repeatRun } from "@/server/runs/act-on-run";
import { runSummary } from "@/server/runs/read-runs";
import { submitVerify } from "@/server/runs/submit";
import { finish, runPatch, submission, verify } from "../support/project";
import { commit, git, read, repository, write } from "../support/repository";

const RULES = ["The version field shall be 5.", "A node shall greet its peer."];
const standard = (rules) =>
  `# Wire\n\n## 1 Sending\n\n${rules.map((rule, at) => `Rule 1-${at + 1}: ${rule}\n`).join("\n")}`;
const settings = (revision = "1", id = "WIRE") =>
  JSON.stringify({
    standards: [{ id, revision, path: "wire.md" }],
    normative_symbols: [{ provision: "Rule 1-1", symbol: "version" }],
  });
const source = (version) => ({ "wire.js": `export const version = ${version};\n` });

const root = repository({ "wire.md": standard(RULES), ...source(3) });
git(root, "tag", "bare");
commit(root, { "onus.json": settings(), ...source(4) });
git(root, "tag", "old");
commit(root, source(5));
const { id } = await addProject(root, "test");
const [project, at] = [`project:${id}`, (ref) => `commit:${id}:${ref}`];
const judge = async (ref) => finish(await submitVerify({ ...submission(root), at: ref }));
const first = async (a, b) => (await compare({ a, b })).rows[0];
const present = await verify(root);

it("shows on a commit only what was found on its own tree, whatever the checkout holds", async () => {
  write(root, { ...source(6), "notes.txt": "new" });
  const { a, b, rows } = await compare({ a: at("old"), b: at("HEAD") });
  expect([a.subject, b.subject]).toMatchObject([{ isJudged: false }, { isJudged: true }]);
  expect(rows[0]).toMatchObject({
    a: { standing: "NOT_JUDGED", runId: null },
    b: { standing: "SATISFIED", runId: present.runId },
    difference: "UNJUDGED",
  });
  expect((await first(at("HEAD"), project)).b.standing).toBe("STALE");
});

it("judges an old commit, and leaves the checkout and its standing alone", async () => {
  const [matrix, status] = [await matrixOf(id), git(root, "status", "--porcelain")];
  const { runId, verdict } = await judge("old");
  expect(verdict).toBe("NOT COMPLIANT");
  expect([await matrixOf(id), git(root, "status", "--porcelain")]).toEqual([matrix, status]);
  expect(read(root, "wire.js")).toContain("6");

  write(root, { ...source(5), "notes.txt": null });
  const { a, b, rows } = await compare({ a: at("old"), b: project });
  expect(rows).toMatchObject([
    { a: { standing: "VIOLATED", runId }, b: { standing: "SATISFIED" }, difference: "BETTER" },
    { a: { standing: "UNDECLARED" }, difference: "SAME" },
  ]);
  expect(a.subject.lastRun).toEqual({ id: runId, state: "FINISHED" });
  expect(b.counts).toEqual((await matrixOf(id)).totals.ALL);
  expect((await first(present.runId, at("old"))).difference).toBe("WORSE");
  expect((await runSummary(await repeatRun(runId, "test"))).order.at.commit).toBe(a.subject.commit);
});

it("judges a commit that has no settings by the checkout's, until those change", async () => {
  await judge("bare");
  const { a, rows } = await compare({ a: at("bare"), b: project });
  expect([a.subject.hasOwnSettings, rows[0].a.standing]).toEqual([false, "VIOLATED"]);
  write(root, { "onus.json": JSON.stringify({ ...JSON.parse(settings()), test_commands: ["true"] }) });
  expect((await first(at("bare"), project)).a.standing).toBe("STALE");
  write(root, { "onus.json": settings() });
});

it("pairs revisions by their words, and refuses to pair two standards", async () => {
  const other = async (rules, ...named) =>
    `project:${(await addProject(repository({ "wire.md": standard(rules), "onus.json": settings(...named) }), "test")).id}`;
  const revised = await other(["Ports shall close.", RULES[1], "The version field shall be 6."], "2");
  const { rows } = await compare({ a: project, b: revised });
  expect(rows.map(({ a, b, difference, reworded }) => [a?.label, b.label, difference, reworded])).toEqual([
    ["Rule 1-1", "Rule 1-3", "OTHER", true],
    [undefined, "Rule 1-1", "ONE_SIDED", false],
    ["Rule 1-2", "Rule 1-2", "SAME", false],
  ]);
  expect(await compare({ a: project, b: await other(RULES, "1", "CABLE") })).toMatchObject({
    standardId: null,
    rows: [],
  });
});

it("offers commits and runs by what tells them apart, and names the side at fault", async () => {
  const { recent, named } = await offeredCommits(root);
  expect(recent.map(({ names }) => names)).toEqual([[git(root, "branch", "--show-current").trim()], ["old"], ["bare"]]);
  expect(named).toHaveLength(3);
  const { runId } = await runPatch(root, "Make wire.js comply with Rule 1-1.", source(7));
  expect(runOption(await runSummary(runId))).toMatch(/^Not compliant · the patch change\.patch · /);
  for (const ref of ["nowhere", "--all", "a\0b"])
    await expect(compare({ a: project, b: at(ref) })).rejects.toThrow(/^Side B: .* has no branch, tag or commit/);
});
