import { expect, it } from "vitest";
import { ROW_STATUSES } from "./matrix";
import { nextSteps, type Situation, type StepRow } from "./next-steps";

const row = (standing: StepRow["standing"], rest: Partial<StepRow> = {}): StepRow => ({
  ...{ label: "R1", name: "R1", modality: "SHALL", applicability: "APPLICABLE", standing, strength: null },
  ...{ isBound: true, needsCounterexample: false, hasExpired: false, ...rest },
});
const standard = (id: string, rows: StepRow[], strayKeywords = 0) => ({
  standard: { id, revision: "1", title: id },
  rows,
  strayKeywords,
});
const stepsOf = (rows: StepRow[], rest: Partial<Situation> = {}) =>
  nextSteps({
    ...{ fault: null, standards: [standard("A", rows)], problems: [], verifying: null, proposals: [] },
    ...{ hasListedTests: true, hasGateJob: false, ...rest },
  });

const undeclared = row("UNDECLARED", { isBound: false, applicability: "UNRESOLVED" });
const unbound = row("NOT_JUDGED", { isBound: false });
const tested = row("SATISFIED", { strength: "TESTED" });
const challenged = row("SATISFIED", { strength: "CHALLENGED" });

it.each<[string, StepRow[], Partial<Situation>?]>([
  ["MEND_FAULT", [challenged], { fault: { message: "Gone.", reading: false } }],
  ["AWAIT_READING", [], { fault: { message: "Soon.", reading: true }, standards: [] }],
  ["BIND_STANDARD", [], { standards: [] }],
  ["MEND_ENTRIES", [row("STALE")], { problems: [{ kind: "check", message: "It binds nothing." }] }],
  ["DECLARE", [undeclared]],
  ["DECLARE", [{ ...undeclared, modality: "SHOULD" }]],
  ["LIST_TESTS", [undeclared, unbound], { hasListedTests: false }],
  ["BIND_TESTS", [undeclared, unbound]],
  ["VERIFY", [unbound, row("NOT_JUDGED")]],
  ["VERIFY", [row("STALE", { isBound: false })]],
  ["AWAIT_RUN", [row("STALE")], { verifying: "run" }],
  ["MEND_VIOLATIONS", [row("NOT_DEMONSTRATED"), row("VIOLATED")], { proposals: ["run"] }],
  ["SETTLE_EVIDENCE", [tested, row("EVIDENCE_CONFLICT")]],
  ["END_DEVIATIONS", [tested, row("DEVIATED", { hasExpired: true })]],
  ["REVIEW_PROPOSAL", [undeclared, unbound, row("NOT_DEMONSTRATED")], { proposals: ["run"] }],
  ["MEND_TESTS", [tested, row("NOT_DEMONSTRATED")]],
  ["SETTLE_KEYWORDS", [], { standards: [standard("A", [challenged], 2)] }],
  ["CHALLENGE", [tested]],
  ["CHALLENGE", [row("NOT_DEMONSTRATED", { needsCounterexample: true })]],
  ["TURN_ON_GATE", [challenged, { ...undeclared, modality: "MAY" }]],
  ["DONE", [challenged], { hasGateJob: true }],
])("names %s first (case %#)", (kind, rows, rest) => {
  expect(stepsOf(rows, rest)[0]!.kind).toBe(kind);
});

it("offers the gate long before the rest is done, and counts within the standard that it names", () => {
  const standards = [
    standard("A", [tested]),
    standard("B", [row("VIOLATED", { label: "B2" }), row("VIOLATED"), undeclared]),
  ];
  expect(stepsOf([], { standards })).toMatchObject([
    { kind: "MEND_VIOLATIONS", standardId: "B", count: 2, first: { label: "B2" } },
    { kind: "DECLARE", standardId: "B", count: 1 },
    { kind: "CHALLENGE", standardId: "A" },
    { kind: "TURN_ON_GATE" },
  ]);
});

it.each([true, false])("is done only when each requirement is satisfied, deviated or waived (bound: %s)", (isBound) => {
  const done = ROW_STATUSES.filter(
    (each) => stepsOf([row(each, { isBound })], { hasGateJob: true })[0]!.kind === "DONE",
  );
  expect(done).toEqual(["SATISFIED", "DEVIATED", "NOT_APPLICABLE"]);
  expect(stepsOf([challenged, row("DEVIATED")], { hasGateJob: true })).toEqual([
    { kind: "DONE", satisfied: 1, deviated: 1 },
  ]);
});
