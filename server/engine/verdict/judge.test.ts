import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { judge } from "./judge";
import { strengthOf, weigh } from "./weigh";

const standard = { id: "S", revision: "1" };
const line = { file: "a.py", line: 1, code: "x = 1" };
const predicate = (outcome) =>
  outcome === "DECLINED"
    ? { outcome, predicate: "VALUE_EQUALS", cause: "UNREADABLE", reason: "it is computed", lines: [] }
    : { outcome, predicate: "VALUE_EQUALS", stated: "1", found: "1", lines: [line] };
const check = (outcome, decisive = true, disqualified = null) => ({
  checkId: "c",
  command: "c",
  outcome,
  ending: "ended",
  decisive,
  disqualified,
  run: null,
  control: outcome === "PASSED" ? { outcome: "FAILED" } : null,
});

/** Evidence that leads to each status. */
const EVIDENCE = {
  SATISFIED: { predicates: [predicate("SATISFIED")], checks: [] },
  VIOLATED: { predicates: [], checks: [check("FAILED")] },
  NOT_DEMONSTRATED: { predicates: [predicate("DECLINED")], checks: [] },
  EVIDENCE_CONFLICT: { predicates: [predicate("SATISFIED")], checks: [check("FAILED")] },
  AMBIGUOUS: { predicates: [predicate("SATISFIED")], checks: [] },
};
const ROWS = ["SHALL", "SHOULD", "MAY"].flatMap((modality) =>
  ["APPLICABLE", "UNRESOLVED"].flatMap((applicability) =>
    Object.keys(EVIDENCE).map((shows) => ({ modality, applicability, shows })),
  ),
);
const IMPLEMENTATIONS = ["VERIFIED", "NO_CHANGE", "UNVERIFIED"];

function judged(rows, complete, status) {
  const constraints = rows.map((row, index) => ({
    ...row,
    id: `C${index}`,
    standard,
    label: `R${index}`,
    instanceId: `R${index}@0`,
    ambiguous: row.shows === "AMBIGUOUS",
  }));
  return judge(
    { constraints, coverage: { complete } },
    {
      predicates: constraints.flatMap((provision) =>
        EVIDENCE[provision.shows].predicates.map((finding) => ({ provision, finding })),
      ),
      checks: constraints.flatMap((provision) =>
        EVIDENCE[provision.shows].checks.map((each) => ({ ...each, provisions: [provision] })),
      ),
      controls: [],
      counterexamples: [],
      implementation: { status },
    },
  );
}

/** The table, restated as a ranking: each constraint allows at best one verdict, and the worst wins. */
function expectedVerdict(rows, complete, implementation) {
  const ranking = ["NOT COMPLIANT", "EVIDENCE CONFLICT", "NORMATIVE AMBIGUITY", "COMPLIANCE NOT DEMONSTRATED"];
  ranking.push(
    {
      VERIFIED: "VERIFIED + COMPLIANT",
      NO_CHANGE: "COMPLIANT, NO CHANGE MADE",
      UNVERIFIED: "COMPLIANT BUT IMPLEMENTATION UNVERIFIED",
    }[implementation],
  );
  const rank = { VIOLATED: 0, EVIDENCE_CONFLICT: 1, AMBIGUOUS: 2, NOT_DEMONSTRATED: 3, SATISFIED: 4 };
  const ceilings = rows
    .filter((row) => row.modality === "SHALL")
    .map((row) => (row.applicability === "UNRESOLVED" ? 3 : rank[row.shows]));
  return ranking[Math.min(...ceilings, complete && ceilings.length > 0 ? 4 : 3)];
}

describe("the verdict table", () => {
  it("holds for every set of up to three constraints, with each coverage and implementation", () => {
    const extend = (sets) => sets.flatMap((set) => ROWS.map((row) => [...set, row]));
    const sets = [[], ...extend([[]]), ...extend(extend([[]])), ...extend(extend(extend([[]])))];
    const seen = new Set();
    const wrong = [];
    for (const rows of sets) {
      for (const complete of [true, false]) {
        for (const implementation of IMPLEMENTATIONS) {
          const { verdict } = judged(rows, complete, implementation);
          seen.add(verdict);
          if (verdict !== expectedVerdict(rows, complete, implementation))
            wrong.push({ rows, complete, implementation, verdict });
        }
      }
    }
    expect(wrong.slice(0, 3)).toEqual([]);
    expect([sets.length, seen.size]).toEqual([27_931, 7]);
  });

  const mostlySatisfied = fc.array(
    fc.oneof({ weight: 9, arbitrary: fc.constant(ROWS[0]) }, { weight: 1, arbitrary: fc.constantFrom(...ROWS) }),
    { maxLength: 12 },
  );
  const implementation = fc.constantFrom(...IMPLEMENTATIONS);
  const COMPLIANT = /^(VERIFIED|COMPLIANT)/;

  it("never finds compliance on incomplete coverage", () => {
    fc.assert(
      fc.property(
        mostlySatisfied,
        implementation,
        (rows, status) => !COMPLIANT.test(judged(rows, false, status).verdict),
      ),
    );
  });

  it("never finds compliance beside an unresolved SHALL, and never calls that one met or violated", () => {
    fc.assert(
      fc.property(mostlySatisfied, fc.constantFrom(...Object.keys(EVIDENCE)), implementation, (rows, shows, status) => {
        const { verdict, findings } = judged(
          [...rows, { modality: "SHALL", applicability: "UNRESOLVED", shows }],
          true,
          status,
        );
        expect(verdict).not.toMatch(COMPLIANT);
        expect(findings.at(-1).status).toMatch(/^(NOT_DEMONSTRATED|AMBIGUOUS)$/);
      }),
    );
  });

  it("gives a next step to exactly the undecided constraints", () => {
    for (const { status, nextStep } of judged(ROWS, true, "VERIFIED").findings) {
      expect(nextStep === null).toBe(status === "SATISFIED" || status === "VIOLATED");
    }
  });
});

describe("weighing evidence", () => {
  it.each([
    ["nothing", [], [], "NOT_DEMONSTRATED"],
    ["a failure that is not decisive", [], [check("FAILED", false)], "NOT_DEMONSTRATED"],
    ["an error in a decisive check", [], [check("ERROR")], "NOT_DEMONSTRATED"],
    ["two passes", [], [check("PASSED"), check("PASSED")], "SATISFIED"],
    ["a pass beside a mere failure", [], [check("PASSED"), check("FAILED", false)], "NOT_DEMONSTRATED"],
    ["a pass beside a check that did not run", [], [check("PASSED"), check("NOT_RUN")], "NOT_DEMONSTRATED"],
    ["a pass beside a decisive failure", [], [check("PASSED"), check("FAILED")], "EVIDENCE_CONFLICT"],
    ["a pass against the source", ["VIOLATED"], [check("PASSED")], "EVIDENCE_CONFLICT"],
    ["a pass that altered the source", [], [check("PASSED", true, "ALTERED_SOURCE")], "NOT_DEMONSTRATED"],
    ["a failure that altered the source", [], [check("FAILED", true, "ALTERED_SOURCE")], "NOT_DEMONSTRATED"],
    ["a pass where the predicate declines", ["DECLINED"], [check("PASSED")], "SATISFIED"],
    ["one of two bound symbols unreadable", ["SATISFIED", "DECLINED"], [], "NOT_DEMONSTRATED"],
  ])("%s", (_, outcomes, checks, status) => {
    expect(weigh({ predicates: outcomes.map(predicate), checks, counterexamples: [] })).toBe(status);
  });
});

describe("strength", () => {
  it.each([
    ["FAILED", [], [], "TESTED"],
    ["FAILED", ["SATISFIED"], [], "TESTED"],
    ["FAILED", [], ["CAUGHT", "CAUGHT"], "CHALLENGED"],
    ["FAILED", [], ["CAUGHT", "STALE"], "TESTED"],
    ["FAILED", [], ["BROKEN"], "TESTED"],
    ["FAILED", ["SATISFIED"], ["CAUGHT", "SURVIVED"], null],
    ["SURVIVED", [], [], null],
    ["SURVIVED", ["SATISFIED"], [], "READ"],
    ["UNDECIDED", [], ["BROKEN"], null],
    ["UNDECIDED", [], ["CAUGHT"], "CHALLENGED"],
    ["OFF", [], [], "UNCONTROLLED"],
    ["OFF", ["SATISFIED"], [], "READ"],
    [null, [], [], null],
  ])("of a pass with the control %s, predicates %j and counterexamples %j is %s", (outcome, read, tried, strength) => {
    const dossier = {
      predicates: read.map(predicate),
      checks: [{ ...check("PASSED"), control: outcome && { outcome } }],
      counterexamples: tried.map((each) => ({ outcome: each, caughtBy: each === "CAUGHT" ? [{ checkId: "c" }] : [] })),
    };
    expect([strengthOf(dossier), weigh(dossier)]).toEqual([strength, strength ? "SATISFIED" : "NOT_DEMONSTRATED"]);
  });
});
