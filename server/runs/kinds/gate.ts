import { decideGate } from "@/server/engine/verdict/effects";
import { gateReport } from "@/server/engine/verdict/gate-report";
import { isSatisfied, type Course } from "@/server/engine/verdict/position";
import { coursesIn } from "@/server/engine/verdict/regressions";
import { listSome, plural } from "@/server/platform/words";
import type { Conclusion } from "../close-run";
import { prepareOnBase } from "../gate/prepare-on-base";
import type { PlanOf } from "../plan";
import { beginRun, type Job } from "../stages/begin";
import { judgedOn, notesOnEvidence } from "../stages/conclude";
import { examine } from "../stages/examine";
import { understandGate } from "../understand";

const LOCK_FILE = /(^|\/)([^/]*[.-]lock(\.\w+)?|go\.sum|requirements[^/]*\.txt)$/;

function notesOn(courses: readonly Course[], changedPaths: readonly string[]): string[] {
  const labelsOf = (fits: (course: Course) => unknown): string[] =>
    courses.filter(fits).flatMap(({ proposed }) => proposed?.label ?? []);
  const exposed = labelsOf(({ proposed }) => proposed?.isExposed);
  const failing = labelsOf(({ before, judged }) => before?.failure && judged?.failure && !isSatisfied(before));
  const locks = changedPaths.filter((path) => LOCK_FILE.test(path));
  return [
    ...(exposed.length > 0
      ? [`new tests or counterexamples show an old fault in ${listSome(exposed)}. That blocks nothing.`]
      : []),
    ...(failing.length > 0 && locks.length > 0
      ? [
          `${plural(failing.length, "requirement")} failed on the base too, which ran with the dependencies of the new ${listSome(locks)}.`,
        ]
      : []),
  ];
}

/** Asks whether the checkout makes anything worse than it is at the base. It reaches no verdict. */
export async function runGate(job: Job, { base, approvedBy }: PlanOf<"gate">): Promise<Conclusion> {
  const run = await beginRun(job, understandGate);
  const prepared = await prepareOnBase(run, base, "gate");
  const final = await examine(run.log, prepared, prepared.first);
  await run.log.stage("VERDICT");
  const courses = coursesIn(final);
  const decision = decideGate(courses, new Date().toISOString().slice(0, 10), approvedBy);
  const changes = await prepared.snapshot.store.changes(prepared.baseline, final.fingerprint);
  const notes = [
    ...notesOn(
      courses,
      changes.map(({ path }) => path),
    ),
    ...notesOnEvidence(run, final),
  ];
  const report = gateReport(decision, `${base.ref} at ${base.commit.slice(0, 12)}`, notes);
  return {
    verdict: null,
    outcome: {
      ...{ class: "MIXED", standard: null, implementation: null, tally: null, regressions: 0, changedFiles: 0 },
      gate: { result: decision.result, changes: decision.changes.length, totals: decision.totals },
      judged: judgedOn(prepared, final),
    },
    events: [
      { kind: "gate.decided", epoch: final.epoch, decision },
      { kind: "report.written", report, notes, answer: null },
    ],
  };
}
