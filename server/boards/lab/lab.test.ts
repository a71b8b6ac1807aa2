import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { newFolder, write } from "@/tests/support/repository";
import { layOutBoard } from "../engine/lay-out";
import { movePackage } from "../engine/move";
import { judgeClauses } from "./clauses";
import { openLab, type Lab } from "./lab";
import { LAB_SLUG } from "./lab-board";
import { PRESET_IDS, PRESETS } from "./presets";
import { labFolder, MAX_LABS } from "./store";
import { tryAdvance } from "./trial";

const labs = {} as Record<(typeof PRESET_IDS)[number], Lab>;
beforeAll(async () => {
  for (const preset of PRESET_IDS) labs[preset] = await openLab({ preset });
});

const MARKS = { holds: "+", fails: "!", does_not_apply: "." };
const table = (lab: Lab) =>
  lab.repositories.map(({ view, clauses }) => {
    const marks = Object.values(clauses!).map(({ result }) => MARKS[result]);
    return `${view!.advance.wp_id ?? view!.advance.kind} ${marks.join("")}`;
  });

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
  expect(labs[preset]).toMatchObject({ edited: false, diverged: false });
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
    const view = labs[preset].repositories[1]!.view!;
    expect(judgeClauses(view, null)[clause].result).toBe("holds");
    expect(judgeClauses({ ...view, advance: { ...view.advance, ...wrong } }, null)[clause].result).toBe("fails");
  });

  test("CT-6, given a real advance that writes", async () => {
    const folder = join(newFolder(), "repository");
    const { root } = await layOutBoard(folder, {
      ...PRESETS.coord.board,
      issuedStep: "tasks",
      topology: "coord",
      slug: LAB_SLUG,
    });
    const finding = judgeClauses(labs.coord.repositories[1]!.view!, await tryAdvance(root, LAB_SLUG))["CT-6"];
    expect(finding).toEqual({ result: "fails", reason: expect.stringContaining(".kittify/runtime/onus/") });
    expect(existsSync(join(root, ".kittify/runtime/onus"))).toBe(false);
    expect(readdirSync(dirname(root))).toEqual(["repository"]);
  });
});

test("a change from outside stays until the next edit, which also restores a removed repository", async () => {
  const source = { preset: "in-review" } as const;
  const [single, , , lanes] = labs["in-review"].repositories;
  await movePackage({ root: single!.root, slug: LAB_SLUG, wp: "WP02", to: "planned", actor: "r", reason: "No" });
  rmSync(lanes!.root, { recursive: true });
  const changed = await openLab(source);
  expect(changed.diverged).toBe(true);
  expect(changed.repositories.map(({ view }) => view?.advance.wp_id)).toEqual(["WP02", null, null, undefined]);
  expect(table(await openLab(source, PRESETS.rejected.board))).toEqual(table(labs.rejected));
  expect(await openLab(source)).toMatchObject({ edited: true, diverged: false });
  expect(table(await openLab(source, "reset"))).toEqual(table(labs["in-review"]));
});

test("a lab follows a mission, and the oldest labs make room for it", async () => {
  for (let old = 0; old < MAX_LABS; old++) write(labFolder(`old-${old}`), { used: "" });
  const { root } = await layOutBoard(newFolder(), { ...PRESETS["in-review"].board, topology: "coord", slug: "real" });
  const source = { root, slug: "real" };
  expect(table(await openLab(source))).toEqual(table(labs["in-review"]));
  expect(readdirSync(labFolder(""))).toHaveLength(MAX_LABS);
  await movePackage({ ...source, wp: "WP01", to: "planned", actor: "r", reason: "No" });
  expect(table(await openLab(source))).toEqual(table(labs.rejected));
  rmSync(join(root, ".worktrees"), { recursive: true });
  expect((await openLab(source)).source.fault).toContain("unmaterialized");
});
