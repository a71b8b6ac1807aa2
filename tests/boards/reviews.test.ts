import { describe, expect, it, vi } from "vitest";
import { appRouter } from "@/server/api/routers/root";
import { SITE_CHAIN } from "@/server/audit/chain";
import { readTrail } from "@/server/audit/trail";
import { layOutBoard } from "@/server/boards/engine/lay-out";
import { viewMission } from "@/server/boards/engine/missions";
import { moveOnBoard } from "@/server/boards/moves";
import { listReviews, reviewOfRun } from "@/server/boards/reviews/list";
import { startReview } from "@/server/boards/reviews/start";
import { createBoardExample } from "@/server/examples/board-example";
import { THIS_PROCESS } from "@/server/platform/this-process";
import { getProject } from "@/server/projects/projects";
import { acceptEdits } from "@/server/runs/accept-edits";
import { runFreshness } from "@/server/runs/freshness";
import { runSummary } from "@/server/runs/read-runs";
import { onus } from "../support/cli";
import {
  finish,
  frameProject,
  GOOD_HEADER,
  GOOD_SUM,
  header,
  submission,
  sumCheck,
  WRONG_SUM,
} from "../support/project";
import { commit, git, read, write } from "../support/repository";

const slug = "frames-01KFRAME";
const GROUPED = `# Frame Format

## 2.1 Fields

Rule 2.1-1: The version field shall be 5, and be covered as Rule 2.1-2 lays down.

Rule 2.1-2: A sender shall append the sum of the payload bytes.
`;

async function mission(topology, provisions, config = {}, files = {}) {
  const work_packages = Object.fromEntries(
    provisions.map((each, index) => [`${slug}/WP0${index + 1}`, { provisions: each }]),
  );
  const packages = provisions.map((_, index) => ({
    id: `WP0${index + 1}`,
    title: "Work",
    lane: "for_review",
    dependencies: [],
  }));
  const { root } = await layOutBoard(frameProject({ ...config, work_packages }, files), {
    topology,
    slug,
    packages,
    issuedStep: "review",
  });
  const view = () => viewMission(root, slug);
  const trees = (await view()).packages.map(({ worktree }) => worktree ?? root);
  const start = (wp) => startReview({ ...submission(root), slug, wp });
  const conclude = async (id) => ({ ...(await finish(id)), ...(await reviewOfRun(id)), lanes: (await view()).lanes });
  return { root, view, trees, start, conclude, review: async (wp) => conclude(await start(wp)) };
}

describe("a review", () => {
  it.each(["single_branch", "coord", "lanes_with_coord", "lanes"])(
    "returns, re-dispatches and approves on %s",
    async (topology) => {
      const { root, view, trees, review } = await mission(topology, [["2.1"]]);
      write(trees[0], { "header.js": header("5", "[0, 0]") });
      const returned = await review("WP01");
      expect(returned).toMatchObject({ verdict: "NOT COMPLIANT", effect: "RETURNED", lanes: { WP01: "planned" } });
      const { packages, advance } = await view();
      expect(packages[0].history.at(-1)).toMatchObject({
        reason: expect.stringMatching(/Rule 2\.1-2 is violated.*gives 2/),
        review_ref: `review-cycle://${slug}/WP01/review-cycle-1.md`,
      });
      expect(read(root, `kitty-specs/${slug}/tasks/WP01/review-cycle-1.md`)).toContain(
        `${returned.note}\n\nThe review: onus://runs/${returned.runId}\n`,
      );
      expect(advance).toMatchObject({ kind: "step", action: "implement", wp_id: "WP01" });
      await expect(review("WP01")).rejects.toThrow("WP01 is planned");

      write(trees[0], { "header.js": GOOD_HEADER });
      for (const to of ["claimed", "in_progress", "for_review"])
        await moveOnBoard({ root, slug, wp: "WP01", to, actor: "test" });
      const approved = await review("WP01");
      expect(approved).toMatchObject({ effect: "APPROVED", lanes: { WP01: "approved" } });
      expect(await runFreshness(approved.runId, "test")).toEqual({ state: "CURRENT" });
      expect((await readTrail(SITE_CHAIN)).entries.slice(-2).map(({ event }) => event)).toMatchObject([
        { kind: "board.moved", moves: [{ before: "in_progress", after: "for_review" }] },
        { kind: "review.settled", moves: [{ after: "in_review" }, { after: "approved" }] },
      ]);
    },
  );

  it("returns a lane that grades itself, and judges it by a check that is newer than the lane", async () => {
    const { root, trees, review } = await mission("lanes", [["Rule 2.2-1"]], { normative_checks: [sumCheck()] });
    write(trees[0], { "test/sum.js": "", "onus.json": "{}" });
    const graded = await review("WP01");
    expect(graded).toMatchObject({
      effect: "RETURNED",
      lanes: { WP01: "planned" },
      note: expect.stringContaining("Rule 2.2-1"),
    });

    for (const to of ["claimed", "in_progress", "for_review"])
      await moveOnBoard({ root, slug, wp: "WP01", to, actor: "test" });
    git(trees[0], "checkout", ".");
    commit(trees[0], { "sum.js": GOOD_SUM });
    write(root, { "test/sum.js": `${read(root, "test/sum.js")}// Newer.\n` });
    git(root, "worktree", "remove", trees[0]);
    expect(await review("WP01")).toMatchObject({ effect: "APPROVED", changedFiles: ["sum.js"] });
  });

  it("approves a lane once its edit of a check is accepted", async () => {
    const config = { normative_checks: [sumCheck()] };
    const { trees, review, conclude } = await mission("lanes", [["Rule 2.2-1"]], config, { "test/sum.js": "" });
    const check = 'import { sum } from "../sum.js";\nprocess.exit(sum([2, 3]) === 5 ? 0 : 1);\n';
    write(trees[0], { "sum.js": GOOD_SUM, "test/sum.js": check });
    const { runId: id, lanes } = await review("WP01");
    expect(lanes.WP01).not.toBe("approved");
    const again = await acceptEdits({ id, reason: "Read.", actor: "test", owner: THIS_PROCESS });
    expect(await conclude(again)).toMatchObject({ effect: "APPROVED", proposal: null });
  });

  const withSum = (topology, sum, provisions = [["2.1"]]) =>
    mission(topology, provisions, { normative_checks: [sumCheck()] }, { "sum.js": sum });
  const RETURNED_FOR_SUM = { effect: "RETURNED", note: expect.stringMatching(/^Rule 2\.2-1 is violated/) };

  it("returns a package for what it broke, even another's provision that main has broken too", async () => {
    const { root, trees, review } = await withSum("lanes", GOOD_SUM, [["2.1"], ["Rule 2.2-1"]]);
    write(trees[0], { "header.js": GOOD_HEADER, "sum.js": WRONG_SUM });
    commit(root, { "sum.js": "export const sum = () => 1;\n" });
    expect(await review("WP01")).toMatchObject({ verdict: "VERIFIED + COMPLIANT", ...RETURNED_FOR_SUM });
  });

  it("does not blame a lane for a failure that it forked with, though main has mended that since", async () => {
    const { root, trees, review } = await withSum("lanes", WRONG_SUM);
    commit(trees[0], { "header.js": GOOD_HEADER });
    commit(root, { "sum.js": GOOD_SUM });
    expect(await review("WP01")).toMatchObject({ effect: "APPROVED", regressions: 0 });
  });

  it("returns a package for what it has broken in the primary checkout since its claim", async () => {
    const { root, review } = await withSum("single_branch", GOOD_SUM);
    vi.stubEnv("GIT_COMMITTER_DATE", "2026-01-01T00:00:00Z");
    git(root, "commit", "--amend", "--no-edit");
    vi.unstubAllEnvs();
    commit(root, { "header.js": GOOD_HEADER, "sum.js": WRONG_SUM });
    expect(await review("WP01")).toMatchObject(RETURNED_FOR_SUM);
  });

  it("neither approves nor returns for an old violation that is only grouped with its own", async () => {
    const standards = [{ id: "GROUPED", revision: "1", path: "frame.md" }];
    const config = { standards, normative_checks: [sumCheck({ provisions: ["Rule 2.1-2"] })] };
    const effectOn = async (before, after) => {
      const files = { "frame.md": GROUPED, "sum.js": before };
      const { trees, review } = await mission("lanes", [["Rule 2.1-1"]], config, files);
      write(trees[0], { "header.js": GOOD_HEADER, "sum.js": after });
      return review("WP01");
    };
    expect(await effectOn(WRONG_SUM, WRONG_SUM)).toMatchObject({
      verdict: "NOT COMPLIANT",
      effect: "NONE",
      note: expect.stringContaining("Rule 2.1-2 was violated before this work"),
    });
    expect(await effectOn(GOOD_SUM, WRONG_SUM)).toMatchObject({ verdict: "NOT COMPLIANT", effect: "RETURNED" });
  });

  it("stops counting on the board once a lane changes", async () => {
    const { trees, review } = await mission("lanes", [["2.1"]]);
    write(trees[0], { "header.js": GOOD_HEADER });
    await review("WP01");
    const { project } = await runSummary((await review(null)).runId);
    const reasons = async () => {
      const { merged, packages } = await listReviews(project.id, slug, "test");
      return [merged, packages.WP01.review].map(({ verdict, staleBecause }) => staleBecause ?? verdict);
    };
    expect(await reasons()).toEqual(["VERIFIED + COMPLIANT", "VERIFIED + COMPLIANT"]);
    write(trees[0], { "header.js": header("6", "[]") });
    expect(await reasons()).toEqual([["The source has changed."], ["The source has changed."]]);
  });

  it("approves nothing that changed or moved while it was judged", async () => {
    const { root, trees, start, conclude } = await mission("lanes", [["2.1"]]);
    write(trees[0], { "header.js": GOOD_HEADER });
    const [first, second] = [await start("WP01"), await start("WP01")];
    write(trees[0], { "header.js": header("4", "[0]") });
    expect(await conclude(first)).toMatchObject({
      effect: "NONE",
      note: expect.stringContaining("source has changed"),
    });
    write(trees[0], { "header.js": GOOD_HEADER });
    await moveOnBoard({ root, slug, wp: "WP01", to: "in_review", actor: "someone" });
    expect(await conclude(second)).toMatchObject({ effect: "NONE", lanes: { WP01: "in_review" } });
  });

  it("finds the violation that two compliant lanes merge into", async () => {
    const list = (first, last) =>
      `export const lanes = [\n${first}  1,\n  //\n  //\n  //\n  2,\n${last}];\nexport const version = 5;\nconsole.log(version, ...lanes);\n`;
    const { trees, review } = await mission("lanes", [["2.1"], ["2.1"]], {}, { "header.js": list("", "") });
    commit(trees[0], { "header.js": list("  0,\n", "") });
    write(trees[1], { "header.js": list("", "  3,\n") });
    for (const wp of ["WP01", "WP02"]) expect((await review(wp)).effect).toBe("APPROVED");
    expect(await review(null)).toMatchObject({ verdict: "NOT COMPLIANT", effect: "NONE", lanes: { WP01: "approved" } });
    write(trees[1], { "header.js": list("  9,\n", "") });
    await expect(review(null)).rejects.toThrow("does not merge cleanly (header.js)");
  });
});

it("the example board approves one package and returns the other", async () => {
  const { projectId, mission: name } = await createBoardExample("test");
  const { path } = await getProject(projectId);
  const review = (wp) => onus(["board", "review", wp, "--repo", path, "--mission", name]);
  expect(await review("WP01")).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("WP01 is approved") });
  expect(await review("WP02")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("WP02 is back in planned"),
  });
  expect((await viewMission(path, name)).advance).toMatchObject({ action: "implement", wp_id: "WP02" });

  const { reviews } = appRouter.createCaller({ actor: "test", role: "admin" });
  await reviews.bind({ projectId, slug: name, wp: "WP03", provisions: ["4.1"] });
  expect((await reviews.list({ projectId, slug: name })).packages).toMatchObject({
    WP02: { review: { effect: "RETURNED", note: expect.stringContaining("250") } },
    WP03: { provisions: [expect.stringMatching(/^4\.1@\w{12}$/)], review: null },
  });
});
