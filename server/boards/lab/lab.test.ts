import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { newFolder, write } from "@/tests/support/repository";
import { layOutBoard } from "../engine/lay-out";
import { viewMission } from "../engine/missions";
import { movePackage } from "../engine/move";
import { advance } from "../engine/next";
import { judgeClauses } from "./clauses";
import { followedMission } from "./followed-mission";
import { MAX_WAITING, openLab, type LabRepository } from "./lab";
import { LAB_SLUG, type LabBoard } from "./lab-board";
import { LIFE } from "./life";
import { PRESET_IDS, PRESETS } from "./presets";
import { labFolder, labsFolder, MAX_LABS } from "./store";
import { boardAt } from "./timeline";
import { tryAdvance } from "./trial";

const labs = {} as Record<(typeof PRESET_IDS)[number], LabRepository[]>;
beforeAll(async () => {
  for (const preset of PRESET_IDS) labs[preset] = await openLab(PRESETS[preset].board);
});

const MARKS = { holds: "+", fails: "!", does_not_apply: "." };
const table = (lab: LabRepository[]) =>
  lab.map(({ view, clauses }) => {
    const marks = Object.values(clauses).map(({ result }) => MARKS[result]);
    return `${view.advance.wp_id ?? view.advance.kind} ${marks.join("")}`;
  });

async function mission(board: LabBoard, folder = newFolder()) {
  const packages = board.packages.map((work) => ({ ...work, title: "Work" }));
  return (await layOutBoard(folder, { ...board, packages, topology: "single_branch", slug: LAB_SLUG })).root;
}

// Each mark is one clause, from CT-1 to CT-7.
test.each([
  ["rejected", "WP01 ++...++", "WP01 +++..++"],
  ["coord", "WP02 +....++", "WP02 +.+..++"],
  ["in-review", "blocked ...+..+", "blocked ...+..+"],
  ["wall", "blocked ...+..+", "blocked ...+..+"],
  ["unmaterialized", "WP02 +....++", "blocked ....+.+"],
  ["deleted", "WP02 +....++", "blocked ....+.+"],
] as const)("the preset %s, on each topology", (preset, plain, coordinated) => {
  expect(table(labs[preset])).toEqual([plain, coordinated, coordinated, plain]);
});

describe("a wrong envelope fails its clause", () => {
  const placeholder = { kind: "step", action: "review", wp_id: null } as const;
  test.each([
    ["CT-1", "rejected", { wp_id: "WP02" }],
    ["CT-1", "rejected", { action: "review" }],
    ["CT-2", "rejected", { action: "review", wp_id: "WP02" }],
    ["CT-2", "rejected", placeholder],
    ["CT-3", "coord", { kind: "blocked", action: null, wp_id: null }],
    ["CT-4", "in-review", placeholder],
    ["CT-4", "wall", { next_command: "try again" }],
    ["CT-5", "unmaterialized", { error_code: "NO_ACTIONABLE_WP" }],
    ["CT-5", "deleted", { reason: "no actionable wp" }],
    ["CT-5", "deleted", { next_command: undefined }],
    ["CT-7", "coord", { wp_id: "WP03" }],
    ["CT-7", "wall", { kind: "step", action: "implement", wp_id: "WP02" }],
    ["CT-7", "deleted", placeholder],
  ] as const)("%s on %s, given %j", (clause, preset, wrong) => {
    const view = labs[preset][1]!.view;
    expect(judgeClauses(view, null)[clause].result).toBe("holds");
    expect(judgeClauses({ ...view, advance: { ...view.advance, ...wrong } }, null)[clause].result).toBe("fails");
  });

  test("CT-6, given a real advance that writes", async () => {
    const folder = join(newFolder(), "repository");
    const root = await mission({ ...PRESETS.coord.board, issuedStep: "tasks" }, folder);
    const finding = judgeClauses(labs.coord[1]!.view, await tryAdvance(root, LAB_SLUG))["CT-6"];
    expect(finding).toEqual({ result: "fails", reason: expect.stringContaining(".kittify/runtime/onus/") });
    expect(existsSync(join(root, ".kittify/runtime/onus"))).toBe(false);
    expect(readdirSync(dirname(root))).toEqual(["repository"]);
  });
});

test.each([
  [
    "done",
    "review",
    "accept",
    "The authority says done. The run has yet to issue accept, so advance says accept first.",
  ],
  ["done", "accept", "done", "The authority says done. So does advance."],
  ["approved", "review", "accept", "The authority says accept. So does advance."],
  [
    "approved",
    "accept",
    "done",
    "The authority says accept. The run has issued that step, and advance ends it, so advance says done.",
  ],
] as const)("CT-7 names what advance says when all is %s and %s is issued", async (lane, issuedStep, state, reason) => {
  const packages = [{ id: "WP01", lane, dependencies: [], rejected: false }];
  const view = await viewMission(await mission({ packages, issuedStep, surface: "materialized" }), LAB_SLUG);
  expect([view.advance.mission_state, judgeClauses(view, null)["CT-7"]]).toEqual([state, { result: "holds", reason }]);
});

test("the checkouts are those on disk, and one log counts unless its worktree is missing", () => {
  const drawn = (lab: LabRepository[]) =>
    lab.map(({ checkouts }) => checkouts.map(({ kind, exists, log }) => `${kind} ${exists ? log : "missing"}`));
  const lanes = Array(3).fill("lane ignored");
  expect(drawn(labs.coord)).toEqual([
    ["primary counts"],
    ["primary ignored", "coordination counts"],
    ["primary ignored", "coordination counts", ...lanes],
    ["primary counts", ...lanes],
  ]);
  expect(drawn(labs.deleted)[2]).toEqual(["primary ignored", "coordination missing", ...lanes]);
});

describe("the kept labs", () => {
  const { board } = PRESETS["in-review"];

  test("are used again, unless they were changed from outside", async () => {
    const root = labs["in-review"][0]!.view.root;
    write(root, { "note.txt": "" });
    await openLab(board);
    expect(existsSync(join(root, "note.txt"))).toBe(true);
    await movePackage({ root, slug: LAB_SLUG, wp: "WP02", to: "planned", actor: "r", reason: "No" });
    expect(table(await openLab(board))).toEqual(table(labs["in-review"]));
    rmSync(root, { recursive: true });
    expect(table(await openLab(board))).toEqual(table(labs["in-review"]));
  });

  test("make room for a new one, the least recently used first", async () => {
    for (let other = 0; other < MAX_LABS; other++) write(join(labsFolder(), `other-${other}`), { seal: "" });
    await openLab(board);
    expect(table(await openLab(boardAt(LIFE, 0)))).toEqual(Array(4).fill("step ......."));
    expect(readdirSync(labsFolder())).toHaveLength(MAX_LABS);
    expect([board, PRESETS.wall.board].map((each) => existsSync(labFolder(each)))).toEqual([true, false]);
  });

  test("refuse a crowd, and lay nothing out for a caller who has left", async () => {
    const unseen = { ...board, issuedStep: "unseen" };
    const crowd = Array.from({ length: MAX_WAITING + 1 }, () =>
      openLab(unseen, AbortSignal.abort()).catch((error) => error),
    );
    expect((await Promise.all(crowd)).map(({ code }) => code).indexOf("TOO_MANY_REQUESTS")).toBe(MAX_WAITING);
    expect(existsSync(labFolder(unseen))).toBe(false);
    expect(await openLab(board)).toHaveLength(4);
  });
});

test("a followed mission gives its board, its history, and what sets it apart from a lab", async () => {
  const root = await mission(PRESETS["in-review"].board);
  const target = { root, slug: LAB_SLUG };
  const read = () => followedMission(root, LAB_SLUG);
  await movePackage({ ...target, wp: "WP01", to: "planned", actor: "r", reason: "No" });
  const { now, history } = await read();
  expect(now.board!.packages[0]).toEqual({ id: "WP01", lane: "planned", dependencies: [], rejected: true });
  expect(boardAt(history, history.length - 1)).toEqual(now.board);
  expect(boardAt(history, history.length - 2)).toEqual(PRESETS["in-review"].board);
  expect(boardAt(history, 2)).toMatchObject({
    issuedStep: "implement",
    packages: [{ lane: "claimed" }, { lane: "genesis" }, { lane: "genesis" }],
  });
  expect(history.at(-1)!.says).toBe("r sends WP01 back to planned.");

  rmSync(join(root, "kitty-specs", LAB_SLUG, "tasks/WP03.md"));
  expect((await read()).apart).toMatch(/WP03, with no file.*The four hold only/);
  await advance({ ...target, result: "failed" });
  expect((await read()).apart).toContain("Its run is stopped");
  write(root, { [`kitty-specs/${LAB_SLUG}/meta.json`]: '{"mission_number": 7}' });
  expect((await read()).apart).toContain("The mission is merged");
  write(root, { [`kitty-specs/${LAB_SLUG}/meta.json`]: "{" });
  expect(await read()).toMatchObject({ now: { problem: expect.stringContaining("meta.json") }, history: [] });
});
