import { utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { findAnything } from "@/server/api/palette";
import { openExport } from "@/server/audit/open-export";
import { exportRun } from "@/server/audit/proof/export";
import { queryTrail } from "@/server/audit/query-trail";
import { takeStance } from "@/server/audit/remarks";
import { FORMATS } from "@/server/audit/reports/format-table";
import { reportOfMatrix } from "@/server/audit/reports/matrix-report";
import { renderReport } from "@/server/audit/reports/render";
import { reportOfRun } from "@/server/audit/reports/run-report";
import { database } from "@/server/platform/db/client";
import { compare } from "@/server/projects/matrix/compare/compare";
import { matrixOf } from "@/server/projects/matrix/matrix-of";
import { addProject } from "@/server/projects/projects";
import { repeatRun } from "@/server/runs/act-on-run";
import { applyRun } from "@/server/runs/apply";
import { runFreshness } from "@/server/runs/freshness";
import { isApplied } from "@/server/runs/is-applied";
import { runDetail, runSummary } from "@/server/runs/read-runs";
import { onus } from "../support/cli";
import { concernsIn } from "../support/concerns";
import {
  CHECKSUM_REQUEST,
  claim,
  finish,
  frameProject,
  GOOD_HEADER,
  GOOD_SUM,
  HEADER_REQUEST,
  run,
  runPatch,
  sumCheck,
  verify,
  WRONG_SUM,
} from "../support/project";
import { commit, git, read, write } from "../support/repository";

const CURRENT = { state: "CURRENT" };
const stale = (reason: RegExp) => ({ state: "STALE", reasons: [expect.stringMatching(reason)] });
const freshness = (id: string) => runFreshness(id, "test");
const applied = async (id: string) => isApplied(await runDetail(id));

async function open(files = {}, config = {}) {
  const root = frameProject({ normative_checks: [sumCheck()], ...config }, files);
  const { id } = await addProject(root, "test");
  const row = async (label = "Rule 2.2-1") => (await matrixOf(id)).rows.find((each) => each.label === label)!;
  const concerns = () => concernsIn(id);
  return { root, id, row, concerns, sum: async () => (await row()).standing };
}

/** Leaves a project's runs as the first release stored them. */
async function asReleased(projectId: string) {
  const db = await database();
  await db.standing.deleteMany({ where: { projectId } });
  for (const { id, outcome } of await db.run.findMany({ where: { projectId } }))
    await db.run.update({
      where: { id },
      data: { inStanding: false, outcome: outcome?.replace(/,"dependencies":"\w+"/, "") },
    });
}

describe("a live violation", () => {
  it("outlasts any number of unrelated runs", async () => {
    const { root, id, sum, concerns } = await open();
    const { runId } = await verify(root);
    const db = await database();
    const question = await db.run.findUniqueOrThrow({
      where: { id: (await run(root, "What does section 2 require?")).runId },
    });
    await db.run.createMany({ data: Array.from({ length: 310 }, (_, n) => ({ ...question, id: `${id}-${n}` })) });
    expect(await concerns()).toMatchObject([
      { kind: "VIOLATION", runId, freshness: CURRENT, provisions: ["Rule 2.2-1"] },
    ]);
    expect([await sum(), (await matrixOf(id)).trend.length]).toEqual(["VIOLATED", 1]);
  });

  it("outlasts a good patch until that is applied", async () => {
    const { root, row, concerns } = await open();
    const { runId } = await run(root, CHECKSUM_REQUEST);
    const good = await runPatch(root, CHECKSUM_REQUEST, { "sum.js": GOOD_SUM });
    expect(await concerns()).toMatchObject([{ kind: "VIOLATION", runId, freshness: CURRENT }]);
    await applyRun(good.runId, "test");
    expect(await concerns()).toEqual([]);
    expect(await row()).toMatchObject({ current: { runId: good.runId }, earlier: { runId, status: "VIOLATED" } });
    write(root, { "notes.txt": "Later." });
    expect(await concerns()).toMatchObject([{ kind: "STALE", runId: good.runId }]);
  });

  it("outlasts a run that could not tell whether its provision applies", async () => {
    const { root, row } = await open();
    await run(root, "Make header.js comply with Rule 2.1-1.");
    expect((await run(root, "Make header.js comply with Rule 2.1-2.")).status("Rule 2.1-1")).toBe("NOT_DEMONSTRATED");
    expect((await row("Rule 2.1-1")).standing).toBe("VIOLATED");
  });

  it("stays a concern when stale, unless the provision no longer applies", async () => {
    const { root, concerns } = await open();
    await verify(root);
    write(root, { "notes.txt": "Later." });
    expect(await concerns()).toMatchObject([{ kind: "VIOLATION", freshness: stale(/source/) }]);
    const waived = [{ provision: "Rule 2.2-1", applicability: "NOT_APPLICABLE", reason: "no sums" }];
    write(root, {
      "onus.json": JSON.stringify({
        ...JSON.parse(read(root, "onus.json")),
        normative_checks: [],
        normative_applicability: waived,
      }),
    });
    expect(await concerns()).toMatchObject([{ kind: "STALE" }]);
  });
});

describe("freshness", () => {
  it("holds for a gate whose pull request adds a test and edits the settings, until it or its base moves", async () => {
    const { root, id } = await open({ "sum.js": GOOD_SUM });
    git(root, "switch", "-c", "change");
    commit(root, { "test/new.js": "\n", "onus.json": read(root, "onus.json").replace("node header.js", "true") });
    const { runId } = await verify(root, { base: "main" });
    expect(await freshness(runId)).toEqual(CURRENT);
    await asReleased(id);
    expect(await freshness(runId)).toEqual(CURRENT);
    write(root, { "test/new.js": "// More.\n" });
    expect(await freshness(runId)).toEqual(stale(/source/));
    git(root, "restore", ".");
    git(root, "branch", "-f", "main", "change");
    expect(await freshness(runId)).toEqual(stale(/base main has moved/));
  });

  it("ends with an install, an edit or a removal among the dependencies, and not with a cache", async () => {
    const { root, sum } = await open(
      { "sum.js": GOOD_SUM, ".gitignore": "node_modules\n.venv\nthird\n" },
      { ignored_dependencies: ["third"] },
    );
    write(root, { "node_modules/a/index.js": "1", ".venv/lib/b.py": "1", "third/c.h": "1" });
    // So that an edit of the same size cannot fall within one tick of the file system's clock.
    utimesSync(join(root, ".venv/lib/b.py"), 1, 1);
    let { runId } = await verify(root);
    write(root, {
      "node_modules/.vite/x": "",
      "node_modules/a/node_modules/.cache/y": "",
      ".venv/lib/__pycache__/b.pyc": "",
    });
    expect([await freshness(runId), await sum()]).toEqual([CURRENT, "SATISFIED"]);
    for (const edit of [{ "node_modules/z/index.js": "" }, { ".venv/lib/b.py": "2" }, { "third/c.h": null }]) {
      write(root, edit);
      expect([await freshness(runId), await sum()]).toEqual([stale(/dependencies/), "STALE"]);
      ({ runId } = await verify(root));
      expect(await sum()).toBe("SATISFIED");
    }
  });
});

describe("a change", () => {
  it("that is reverted is not applied, gives the matrix back, and is run again", async () => {
    const { root, sum, concerns } = await open();
    const { runId } = await runPatch(root, CHECKSUM_REQUEST, { "sum.js": GOOD_SUM });
    const applyAndRevert = async () => {
      await applyRun(runId, "test");
      expect([await applied(runId), await sum()]).toEqual([true, "SATISFIED"]);
      git(root, "restore", ".");
      expect([await applied(runId), await freshness(runId)]).toEqual([false, { state: "NOT_APPLIED" }]);
    };
    await applyAndRevert();
    expect([await sum(), await concerns()]).toEqual(["NOT_JUDGED", []]);
    await verify(root);
    await applyAndRevert();
    expect([await sum(), await concerns()]).toMatchObject(["VIOLATED", [{ kind: "VIOLATION", freshness: CURRENT }]]);
    const again = await finish(await claim(await repeatRun(runId, "test")));
    expect(again).toMatchObject({ verdict: "VERIFIED + COMPLIANT", changedFiles: ["sum.js"] });
  });

  it("is applied by what is on disk, whoever wrote it, and whatever else its file has gained", async () => {
    const padded = (sum: string, top = "") => `${top}${"//\n".repeat(8)}${sum}`;
    const { root } = await open({ "sum.js": padded(WRONG_SUM) });
    const { runId } = await runPatch(root, CHECKSUM_REQUEST, { "sum.js": padded(GOOD_SUM) });
    const appliedWith = async (text: string) => (write(root, { "sum.js": text }), applied(runId));
    expect(await appliedWith(padded(GOOD_SUM))).toBe(true);
    expect((await runSummary(await repeatRun(runId, "test"))).order.coder).toEqual({ kind: "none" });
    expect(await appliedWith(padded(GOOD_SUM, "// Top.\n"))).toBe(true);
    expect(await appliedWith("// Rewritten.\n")).toBe(false);
    git(root, "restore", ".");
    await applyRun(runId, "test");
    expect(await appliedWith(padded(WRONG_SUM, "// Top.\n"))).toBe(false);
    expect(await appliedWith("// Rewritten.\n")).toBe(true);
  });
});

describe("the stored standing", () => {
  it("is the same when built from released runs, which do not turn stale for lack of a digest", async () => {
    const { root, id, sum } = await open({ ".gitignore": "node_modules\n" });
    write(root, { "node_modules/a/index.js": "1" });
    await verify(root);
    await runPatch(root, HEADER_REQUEST, { "header.js": GOOD_HEADER });
    await applyRun((await runPatch(root, CHECKSUM_REQUEST, { "sum.js": GOOD_SUM })).runId, "test");
    expect(await (await database()).run.count({ where: { projectId: id, inStanding: false } })).toBe(0);
    const live = await matrixOf(id);
    await asReleased(id);
    expect([await matrixOf(id), await sum()]).toEqual([live, "SATISFIED"]);
  });

  it("vouches for no run whose trail fails its check, then or later", async () => {
    const { root, id, sum, concerns } = await open({ "sum.js": GOOD_SUM });
    const { runId } = await verify(root);
    await (await database()).chain.update({ where: { id: runId }, data: { head: "not the end" } });
    expect([await sum(), (await matrixOf(id)).trend]).toMatchObject(["STALE", [{ current: false }]]);
    expect(await concerns()).toMatchObject([{ kind: "STALE", freshness: stale(/trail/) }]);
    await asReleased(id);
    expect(await sum()).toBe("NOT_JUDGED");
  });
});

it("tells of a regression wherever its verdict is shown", async () => {
  const { root, concerns } = await open({ "sum.js": GOOD_SUM });
  const { runId, exitCode } = await runPatch(root, HEADER_REQUEST, { "header.js": GOOD_HEADER, "sum.js": WRONG_SUM });
  const told = { verdict: "VERIFIED + COMPLIANT", regressions: 1 };
  expect([exitCode, (await reportOfRun(await runDetail(runId))).result]).toEqual([1, "FAILED"]);
  expect((await findAnything(runId)).runs).toMatchObject([told]);
  expect(await openExport(encoded(await exportRun(runId)))).toMatchObject({ valid: true, ...told });
  for (const scope of [{}, { runId }])
    expect((await queryTrail({ ...scope, kind: "verdict.reached", limit: 1 })).moments).toMatchObject([
      { chainId: runId, regressions: 1 },
    ]);
  expect(await concerns()).toMatchObject([{ kind: "VIOLATION", freshness: { state: "NOT_APPLIED" } }]);
  const { rows } = await compare({
    a: runId,
    b: (await runPatch(root, HEADER_REQUEST, { "header.js": GOOD_HEADER })).runId,
  });
  expect(rows.filter(({ difference }) => difference !== "SAME")).toMatchObject([
    { a: { entry: "REGRESSION", standing: "VIOLATED" }, b: null },
  ]);
});

async function* encoded(lines: AsyncIterable<string | Uint8Array>) {
  for await (const line of lines) yield Buffer.from(line);
}

describe("a report", () => {
  it("says that its change is not applied, that it is stale, and who objects", async () => {
    const { root, id } = await open();
    const { runId } = await runPatch(root, CHECKSUM_REQUEST, { "sum.js": GOOD_SUM });
    const report = async () => reportOfRun(await runDetail(runId));
    expect((await report()).scope).toMatch(/^The change is not applied/);
    await applyRun(runId, "test");
    expect((await report()).scope).toMatch(/^Judged against/);

    await takeStance({ runId, text: "It overflows.", actor: "reviewer", objects: true });
    for (const { scope, notes } of [await report(), await reportOfMatrix(id)])
      expect([scope, notes[0]]).toEqual([
        expect.stringContaining("1 objection"),
        `reviewer objected to run ${runId}: It overflows.`,
      ]);

    git(root, "restore", ".");
    write(root, { "notes.txt": "Later." });
    for (const [name, format] of Object.entries(FORMATS).filter(([name]) => name !== "xlsx"))
      expect(Buffer.from(await renderReport(await report(), format)).toString(), name).toMatch(
        /is stale.*not applied.*1 objection/,
      );
  });

  it("is not made stale by the one written before it", async () => {
    const { root } = await open({ "sum.js": GOOD_SUM });
    await onus(["verify", "--project", root, "--report", join(root, "a.md"), "--report", join(root, "b.md")]);
    expect(read(root, "a.md")).not.toContain("stale");
    expect(read(root, "b.md")).toBe(read(root, "a.md"));
  });
});
