import { describe, expect, it } from "vitest";
import { decideGate, effectOf } from "./effects";
import { gateReport } from "./gate-report";

const TODAY = "2030-06-15";
const standard = { id: "S", revision: "1" };
const at = (status, more = {}) => ({
  ...{ standard, label: "Rule 1", instanceId: "Rule 1@0", modality: "SHALL", applicability: "APPLICABLE" },
  ...{ status, deviation: null, failure: null, grounds: [], ...more },
});
const [S, N, C, V] = ["SATISFIED", "NOT_DEMONSTRATED", "EVIDENCE_CONFLICT", "VIOLATED"].map((status) => at(status));
const deviated = (until?) => at("DEVIATED", { deviation: { reason: "Later.", until } });
const WAIVER = at("NOT_DEMONSTRATED", { applicability: "NOT_APPLICABLE" });
const course = (before, judged, proposed, rebuilt = null) => ({ before, judged, proposed, rebuilt });
const effect = (...trees) => effectOf(course(...trees), TODAY) ?? "-";

/** For each status before, a row for each judged one, with a column for each proposed one: satisfied, undecided, conflict, violated. */
const TABLE = [
  [
    S,
    [
      "- DROPPED DROPPED DROPPED",
      "REDEFINED BROKEN BROKEN BROKEN",
      "REDEFINED BROKEN BROKEN BROKEN",
      "REDEFINED BROKEN BROKEN BROKEN",
    ],
  ],
  [N, ["GAINED - - -", "GAINED - - -", "GAINED REDEFINED BROKEN BROKEN", "GAINED REDEFINED BROKEN BROKEN"]],
  [C, ["GAINED - - -", "GAINED - - -", "GAINED - - -", "GAINED REDEFINED REDEFINED BROKEN"]],
  [V, ["GAINED - - -", "GAINED - - -", "GAINED - - -", "GAINED - - -"]],
];
const ALL = [S, N, C, V];
const PAIRS = ALL.flatMap((before) => ALL.map((judged) => [before, judged]));

describe("the table of effects", () => {
  it.each(TABLE)("holds for every status of the three trees (%#)", (before, rows) => {
    expect(ALL.map((judged) => ALL.map((proposed) => effect(before, judged, proposed)).join(" "))).toEqual(rows);
  });

  it.each([
    ["a waiver", WAIVER, "WAIVED"],
    ["a new deviation", deviated(), "WAIVED"],
    ["one whose last day is today", deviated(TODAY), "WAIVED"],
    ["one that has expired", deviated("2030-06-14"), "EXPIRED"],
  ])("reads %s first", (_, proposed, wanted) => {
    expect(new Set(PAIRS.map((pair) => effect(...pair, proposed)))).toEqual(new Set([wanted]));
  });

  it("never lets weaker evidence through unseen", () => {
    for (const pair of PAIRS)
      for (const proposed of ALL) {
        const plain = effect(...pair, proposed);
        const weakened = effect(...pair, { ...proposed, weakenings: ["turns a control off"] });
        expect(weakened).toBe(["-", "GAINED"].includes(plain) ? "DROPPED" : plain);
      }
  });

  it.each([
    ["a deviation that stands", [deviated("2031-01-01"), deviated("2031-01-01"), deviated("2031-01-01")], "-"],
    ["one that is shortened", [deviated(), deviated(), deviated("2031-01-01")], "-"],
    ["one that is extended", [deviated("2030-01-01"), deviated("2030-01-01"), deviated("2031-01-01")], "WAIVED"],
    ["one that is met", [deviated("2030-01-01"), deviated("2030-01-01"), S], "GAINED"],
    ["one that is struck out, and not met", [deviated("2030-01-01"), deviated("2030-01-01"), N], "DROPPED"],
    ["a new test that shows an old fault", [S, S, { ...C, isExposed: true }], "-"],
    ["a manifest that breaks the old tests, with new tests that pass", [S, S, S, N], "REDEFINED"],
    ["a requirement that leaves the standard", [S, S, null], "DROPPED"],
    ["debt that leaves the standard", [N, N, null], "WAIVED"],
    ["a first binding", [null, null, S], "GAINED"],
    ["a first binding that fails", [null, null, V], "-"],
    ["a first declaration", [null, null, WAIVER], "-"],
  ])("with %s", (_, trees, wanted) => expect(effect(...trees)).toBe(wanted));
});

it("an approval lifts what needs one, and nothing worse", () => {
  const results = (...courses) => [null, "maintainer"].map((name) => decideGate(courses, TODAY, name).result);
  expect(results(course(N, S, S))).toEqual(["PASS", "PASS"]);
  expect(results(course(N, S, S), course(S, N, S), course(S, S, N), course(S, S, WAIVER))).toEqual([
    "NEEDS_APPROVAL",
    "PASS",
  ]);
  expect(results(course(S, N, S), course(S, N, N))).toEqual(["WORSE", "WORSE"]);
  expect(results(course(N, N, deviated("2020-01-01")))).toEqual(["WORSE", "WORSE"]);
});

it("the gate's report fits a screen, and gives each cause once", () => {
  const courses = Array.from({ length: 500 }, (_, index) => {
    const failure = {
      summary: "`pytest` failed",
      message: `test_${index % 50}: trace\n${"line\n".repeat(40)}E assert 1 == 2`,
    };
    const failing = at("NOT_DEMONSTRATED", { label: `Rule ${index}`, failure });
    return course(S, failing, failing);
  });
  const report = gateReport(decideGate(courses, TODAY, null), "main", []);
  expect(report.split("\n").length).toBeLessThan(45);
  expect([report.match(/test_0:/g), report.match(/Next:/g)].map(({ length }) => length)).toEqual([1, 1]);
  expect(report).toMatch(
    /^GATE WORSE: 500 broken[^]*E assert 1 == 2[^]*44 more causes[^]*Debt: 500 not demonstrated\.$/,
  );
});
