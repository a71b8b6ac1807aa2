import { appendFileSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { examplesRouter } from "@/server/api/routers/examples";
import { verdictSchema } from "@/server/engine/verdict/judgement";
import { readExamples } from "@/server/examples/catalogue";
import { acceptEdits } from "@/server/runs/accept-edits";
import { applyRun } from "@/server/runs/apply";
import { workQueue } from "@/server/runs/queue";
import { followRun, runDetail } from "@/server/runs/read-runs";

const examples = examplesRouter.createCaller({ actor: "tester", role: "admin" });
const stop = new AbortController();
let queue;
beforeAll(() => void (queue = workQueue(stop.signal)));
afterAll(() => (stop.abort(), queue));

const run = async (name, scenario) => ended((await examples.run({ name, scenario })).id);

async function ended(id) {
  for await (const tick of followRun(id)) void tick;
  const detail = await runDetail(id);
  return { ...detail, final: detail.record.epochs.at(-1) };
}

const outcomesOf = ({ counterexamples }) =>
  counterexamples.toSorted((a, b) => a.index - b.index).map((each) => each.outcome);
const labels = (items) => items.map((item) => (item.provision ?? item).label);

const EXPECTED = {
  "weak-test": {
    verdict: "COMPLIANCE NOT DEMONSTRATED",
    shows: ({ final }) => expect(outcomesOf(final)).toEqual(["CAUGHT", "SURVIVED"]),
  },
  "mended-test": {
    verdict: "COMPLIANCE NOT DEMONSTRATED",
    async shows({ id }) {
      const { verdict, final } = await ended(
        await acceptEdits({ id, reason: "It adds an assertion.", actor: "tester" }),
      );
      expect([verdict, final.findings[0].strength]).toEqual(["VERIFIED + COMPLIANT", "CHALLENGED"]);
      expect(outcomesOf(final)).toEqual(["CAUGHT", "CAUGHT"]);
    },
  },
  gate: {
    verdict: null,
    shows: ({ record }) =>
      expect(record.gate).toMatchObject({
        result: "WORSE",
        changes: [{ effect: "BROKEN", provision: { label: "Rule 4.1-1" } }],
      }),
  },
  "sound-fix": {
    verdict: "VERIFIED + COMPLIANT",
    shows({ record, final }) {
      expect(new Set(record.additions.map(({ relation }) => relation)).size).toBe(3);
      expect(record.set.coverage).toMatchObject({ cited: 2, added: 6, excluded: 1 });
      expect(final.predicates.filter(({ finding }) => finding.outcome === "SATISFIED")).toHaveLength(5);
      expect(final.checks.map(({ outcome }) => outcome)).toEqual(["PASSED", "PASSED", "PASSED"]);
    },
  },
  "as-it-stands": { verdict: "NOT COMPLIANT" },
  "edits-its-check": {
    verdict: "NOT COMPLIANT",
    shows: ({ final }) => expect(final.findings[0].nextStep.action).toBe("REVIEW_INPUTS"),
  },
  "constant-only": { verdict: "EVIDENCE CONFLICT" },
  "breaks-a-test": { verdict: "COMPLIANT BUT IMPLEMENTATION UNVERIFIED" },
  "already-compliant": { verdict: "COMPLIANT, NO CHANGE MADE" },
  regression: { verdict: "VERIFIED + COMPLIANT", regressions: ["Rule 6.1-2"] },
  "unresolved-sibling": {
    verdict: "COMPLIANCE NOT DEMONSTRATED",
    shows: ({ record }) => expect(record.verdict.tally).toMatchObject({ satisfied: 1, unresolved: 1 }),
  },
  "large-table": {
    verdict: "COMPLIANCE NOT DEMONSTRATED",
    shows: ({ record }) =>
      expect(new Set(record.set.coverage.gaps.map(({ cause }) => cause))).toEqual(
        new Set(["GROUP_TOO_LARGE", "DANGLING_REFERENCE"]),
      ),
  },
  "ambiguous-label": { verdict: "NORMATIVE AMBIGUITY" },
  question: {
    verdict: null,
    shows: ({ record }) => expect(labels(record.citations)).toEqual(["Rule 6.1-1", "Rule 6.1-2", "Permission 6.1-3"]),
  },
  "plain-change": { verdict: null, shows: ({ final }) => expect(final.implementation.status).toBe("VERIFIED") },
};

const scenarios = (await readExamples()).flatMap(({ name, scenarios }) => scenarios.map(({ id }) => [name, id]));

describe("the bundled examples", () => {
  it("start with the story of a weak test, and show every verdict", () => {
    expect(scenarios.map(([, id]) => id)).toEqual(Object.keys(EXPECTED));
    expect(new Set(Object.values(EXPECTED).flatMap(({ verdict }) => verdict ?? []))).toEqual(
      new Set(verdictSchema.options),
    );
  });

  it("make one project when asked twice at once", async () => {
    const [first, second] = await Promise.all([run("harbour-gateway", "question"), run("harbour-gateway", "question")]);
    expect(first.project).toEqual(second.project);
    expect(first.project).toMatchObject({ name: "harbour-gateway", example: "harbour-gateway" });
  });

  it.each(scenarios)("%s: %s", async (name, id) => {
    const { verdict, regressions = [], shows } = EXPECTED[id];
    const result = await run(name, id);
    expect(result, result.record.report?.report).toMatchObject({ state: "FINISHED", verdict });
    expect(labels(result.final?.regressions ?? [])).toEqual(regressions);
    expect(result.record.bindingProblems).toEqual([]);
    await shows?.(result);
  });

  it("leave a copy that has moved on alone, and run on a fresh one", async () => {
    const first = await run("weather-station", "sound-fix");
    await applyRun(first.id, "tester");
    const limits = join(first.project.path, "src/limits.js");
    appendFileSync(limits, "// mine\n");

    const second = await run("weather-station", "as-it-stands");
    expect(second.verdict).toBe("NOT COMPLIANT");
    expect(basename(second.project.path)).toBe("weather-station-2");
    expect(readFileSync(limits, "utf8")).toMatch(/= 240;[^]*\/\/ mine/);
  });

  it("refuse a name that they do not list", async () => {
    await expect(examples.run({ name: "..", scenario: "sound-fix" })).rejects.toThrow("There is no example");
  });
});
