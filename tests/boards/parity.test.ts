import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { consultBoard } from "@/server/boards/engine/authority";
import { boardOf } from "@/server/boards/engine/board";
import { LANES, STEPS, TOPOLOGIES } from "@/server/boards/engine/lanes";
import { layOutBoard, rewriteBoard, type BoardLayout } from "@/server/boards/engine/lay-out";
import { viewMission } from "@/server/boards/engine/missions";
import { advance, exitCodeOf, query } from "@/server/boards/engine/next";
import { answerAdvance, answerQuery, type Reading } from "@/server/boards/engine/reading";
import { uniqueBy } from "@/server/platform/collections";
import { newFolder } from "../support/repository";

const slug = "codec";
const STATUS = "spec-kitty agent tasks status --mission codec";

describe("every board of up to three packages", () => {
  const STATES = [...LANES, "genesis", "dropped"];
  const IDS = ["WP01", "WP02", "WP03"];
  const product = <T>(choices: T[][]): T[][] =>
    choices.reduce<T[][]>((all, each) => all.flatMap((some) => each.map((one) => [...some, one])), [[]]);
  const subsets = (items: number[]) => product(items.map((item) => [[], [item]])).map((parts) => parts.flat());

  // Written from the contract as a ranking of packages, and sharing no code with the authority.
  function expected(states: string[], needs: number[][]) {
    const over = states.map((state) => /^(approved|done|dropped)$/.test(state));
    const ranks = states.map((state, index) => {
      if (state === "planned") return needs[index]!.every((other) => over[other]) ? 1 : 9;
      return { claimed: 2, in_progress: 2, for_review: 3, in_review: 4 }[state] ?? 9;
    });
    const best = Math.min(...ranks);
    if (best <= 3) return `${best === 3 ? "review" : "implement"} ${IDS[ranks.indexOf(best)]}`;
    if (best === 4) return "REVIEW_IN_PROGRESS";
    return over.includes(false) ? "NO_ACTIONABLE_WP" : "ended";
  }

  function boardIn(states: string[], needs: number[][]) {
    const files = states.map((_, index) => ({
      id: IDS[index]!,
      title: "",
      dependencies: needs[index]!.map((other) => IDS[other]!),
      file: "f",
      worktree: null,
    }));
    const row = { from_lane: "genesis", at: "2026", actor: "a", force: true, execution_mode: "worktree" } as const;
    const rows = states.flatMap((state, index) => {
      const to_lane = state === "dropped" ? "canceled" : LANES.find((lane) => lane === state);
      return to_lane
        ? [
            {
              ...row,
              event_id: `e${index}`,
              wp_id: IDS[index]!,
              to_lane,
              reason: state === "dropped" ? "Not needed" : null,
            },
          ]
        : [];
    });
    return boardOf({ files, hasTaskList: true }, rows);
  }

  // Every set of lanes, with every dependency graph, cycles included.
  const boards = [1, 2, 3].flatMap((size) => {
    const places = [0, 1, 2].slice(0, size);
    const graphs = product(places.map((place) => subsets(places.filter((other) => other !== place))));
    return product(places.map(() => STATES)).flatMap((states) =>
      graphs.map((needs) => ({
        name: JSON.stringify([states, needs]),
        want: expected(states, needs),
        ruling: consultBoard(boardIn(states, needs), "a"),
      })),
    );
  });

  // The modes see a board only through its ruling, so boards that share a ruling and an expectation are one case.
  const cases = uniqueBy(boards, ({ want, ruling }) =>
    JSON.stringify([want, ruling, ruling.kind === "dispatch" && ruling.dispatch.work.id]),
  );

  test.each([null, ...STEPS])("with %s issued", (issuedStep) => {
    expect(boards).toHaveLength(11 + 11 ** 2 * 4 + 11 ** 3 * 64);
    const run = issuedStep && {
      issuedStep,
      completedSteps: STEPS.slice(0, STEPS.indexOf(issuedStep)),
      blockedReason: null,
    };
    const missing = { discovery: [], specify: [], plan: [], tasks: [] };
    const wrong = cases.filter(({ ruling, want }) => {
      const reading: Reading = { root: "/", slug, agent: "a", fault: null, situation: { ruling, run, missing } };
      const asked = answerQuery(reading);
      const { envelope: told, moved } = answerAdvance(reading, "success");
      if (want === "ended")
        return [asked, told].some((each) => each.wp_id !== null || !["accept", "done"].includes(each.mission_state));
      if (/^[A-Z]/.test(want)) {
        return (
          [asked, told].some((each) => each.error_code !== want || each.next_command !== STATUS) ||
          exitCodeOf(told) !== 1 ||
          moved !== null
        );
      }
      if (issuedStep === "review" && moved) return true;
      return (
        `${asked.preview_step} ${asked.wp_id}` !== want ||
        `${told.action} ${told.wp_id}` !== want ||
        told.kind !== "step"
      );
    });
    expect(wrong.slice(0, 3).map(({ name }) => name)).toEqual([]);
  });
});

const contents = (root: string) =>
  (readdirSync(root, { recursive: true }) as string[]).sort().map((path) => {
    const place = join(root, path);
    return [path, statSync(place).isFile() && readFileSync(place, "latin1")];
  });

describe.each(TOPOLOGIES)("a real repository on %s", (topology) => {
  const root = join(newFolder(), "with space");
  const layout = (
    issuedStep: string | null,
    first: object,
    second: object,
    surface?: BoardLayout["surface"],
  ): BoardLayout => ({
    topology,
    slug,
    issuedStep,
    surface,
    packages: [first, second].map((each, index) => ({
      id: `WP0${index + 1}`,
      title: "Work",
      lane: "planned",
      dependencies: [],
      ...each,
    })),
  });
  beforeAll(async () => {
    mkdirSync(root);
    await layOutBoard(root, layout(null, {}, {}));
  });

  async function both(board: BoardLayout) {
    await rewriteBoard(root, board);
    const before = contents(root);
    await viewMission(root, slug);
    const answers = [await query({ root, slug }), await advance({ root, slug, result: "success" })] as const;
    expect(contents(root), "CT-6").toEqual(before);
    return answers;
  }

  test.each([
    ["CT-2: a rejected package", layout("review", { rejected: true }, { lane: "for_review" }), "implement", "WP01"],
    ["CT-3: a ready package", layout("implement", { dependencies: ["WP02"] }, {}), "implement", "WP02"],
    [
      "CT-1: a package that awaits review",
      layout("review", { lane: "approved" }, { lane: "for_review" }),
      "review",
      "WP02",
    ],
    ["CT-1: started work", layout("review", { lane: "for_review" }, { lane: "in_progress" }), "implement", "WP02"],
    ["CT-1: a package with no run", layout(null, { lane: "done" }, { dependencies: ["WP01"] }), "implement", "WP02"],
  ])("%s is dispatched by both modes", async (_, board, action, wp_id) => {
    const [asked, told] = await both(board);
    expect(asked).toMatchObject({ kind: "query", preview_step: action, wp_id });
    expect(told).toMatchObject({ kind: "step", action, wp_id, step_id: board.issuedStep });
    expect(statSync(told.prompt_file!).isFile()).toBe(true);
    expect(/-lane-[ab]$/.test(told.workspace_path!)).toBe(topology.startsWith("lanes"));
  });

  test.each([
    ["all in review", layout("review", { lane: "in_review" }, { lane: "in_review" }), "REVIEW_IN_PROGRESS"],
    ["a dependency wall", layout("implement", { lane: "blocked" }, { dependencies: ["WP01"] }), "NO_ACTIONABLE_WP"],
  ])("CT-4: %s blocks", async (_, board, error_code) => {
    const [asked, told] = await both(board);
    expect(asked).toMatchObject({ mission_state: "blocked", error_code, wp_id: null });
    expect(told).toMatchObject({
      kind: "blocked",
      error_code,
      next_command: STATUS,
      reason: expect.stringContaining(`\`${STATUS}\``),
    });
  });

  if (topology.includes("coord")) {
    test.each([
      ["unmaterialized", "COORDINATION_WORKTREE_UNMATERIALIZED"],
      ["empty", "COORDINATION_WORKTREE_EMPTY"],
      ["deleted", "COORDINATION_BRANCH_DELETED"],
    ] as const)("CT-5: a surface that is %s is named", async (surface, error_code) => {
      for (const answer of await both(layout("implement", { lane: "claimed" }, {}, surface))) {
        expect(answer).toMatchObject({ error_code, wp_id: null, next_command: "spec-kitty doctor workspaces --fix" });
        expect(answer.reason).toMatch(new RegExp(`codec-\\w+-coord .*${surface}`));
      }
    });
  }
});
