import { expect, test } from "vitest";
import { addressOf, boardIn } from "./address";
import { MAX_DEPENDENCIES, MAX_PACKAGES, type LabBoard } from "./lab-board";
import { LIFE } from "./life";
import { PRESETS } from "./presets";
import { boardAt } from "./timeline";

const queryOf = (board: LabBoard) =>
  new URLSearchParams(Object.entries(addressOf(board)).filter(([, value]) => value) as string[][]).toString();
const read = (query: string) => boardIn(new URLSearchParams(query));

const ids = Array.from({ length: MAX_PACKAGES }, (_, place) => `WP${100_000 + place}`);
const largest: LabBoard = {
  packages: ids.map((id, place) => ({
    id,
    lane: "canceled",
    dependencies: place < MAX_DEPENDENCIES / 10 ? ids.slice(0, 10) : [],
    rejected: true,
    ended: false,
  })),
  issuedStep: "s".repeat(40),
  surface: "unmaterialized",
};

test("a board comes back whole from its address, which needs no escapes and fits a request", () => {
  const boards = [...Object.values(PRESETS).map(({ board }) => board), ...LIFE.map((_, at) => boardAt(LIFE, at))];
  for (const board of [...boards, largest]) {
    expect(read(queryOf(board))?.board).toEqual(board);
    expect(queryOf(board)).toMatch(/^[^%]{1,7000}$/);
  }
});

test("the address in the manual", () => {
  expect(read("board=WP01.planned.rejected-WP02.planned.WP01&step=review")?.board).toEqual({
    packages: [
      { id: "WP01", lane: "planned", dependencies: [], rejected: true },
      { id: "WP02", lane: "planned", dependencies: ["WP01"], rejected: false },
    ],
    issuedStep: "review",
    surface: "materialized",
  });
  expect(read("preset=wall")).toBeNull();
});

test.each([
  ["A lane is one of", "board=WP01.doing"],
  ["A lane is one of", "board=WP01"],
  ["WP followed by", "board=x/WP01.planned"],
  ["WP followed by", "board=WP01.planned.other"],
  ["repeated", "board=WP01.planned-WP01.done"],
  ["A step is one word", "board=none&step=a/b"],
  ["A surface is one of", "board=none&surface=gone"],
  ["at most 60 packages", queryOf(largest).replace("=", "=WP1.done-")],
  ["at most 400 dependencies", queryOf(largest).replace("&", ".WP1&")],
])("a bad address is refused: %s (%#)", (problem, query) => {
  expect(read(query)).toEqual({ board: null, problem: expect.stringContaining(problem) });
});
