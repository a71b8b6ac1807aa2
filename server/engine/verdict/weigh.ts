import { groupBy } from "@/server/platform/collections";
import { refKey, type ProvisionRef } from "@/server/standards/provision-ref";
import { withSharedOutput, type CheckResult, type Evidence } from "../evidence/evidence";
import type { PredicateFinding } from "../evidence/predicates/finding";
import { describeCounterexample, type ControlResult, type CounterexampleResult } from "../evidence/trials/results";
import type { Status, Strength } from "./judgement";

/** A check, and its control if it passed. */
export type ControlledCheck = CheckResult & { control: ControlResult | null };

/** The evidence on one provision. */
export interface Dossier {
  predicates: PredicateFinding[];
  checks: ControlledCheck[];
  counterexamples: CounterexampleResult[];
}

export function dossiersOf(evidence: Omit<Evidence, "implementation">): (provision: ProvisionRef) => Dossier {
  const findings = groupBy(evidence.predicates, ({ provision }) => refKey(provision));
  const controls = new Map(evidence.controls.map((control) => [control.checkId, control]));
  const pairs = withSharedOutput(evidence.checks)
    .map((check) => ({ ...check, control: controls.get(check.checkId) ?? null }))
    .flatMap((check) => check.provisions.map((provision) => ({ check, provision })));
  const results = groupBy(pairs, ({ provision }) => refKey(provision));
  const counterexamples = groupBy(evidence.counterexamples, ({ provision }) => refKey(provision));
  return (provision) => ({
    predicates: (findings.get(refKey(provision)) ?? []).map(({ finding }) => finding),
    checks: (results.get(refKey(provision)) ?? []).map(({ check }) => check),
    counterexamples: (counterexamples.get(refKey(provision)) ?? []).toSorted((a, b) => a.index - b.index),
  });
}

export const NO_CONTROL = { outcome: "OFF", ending: "had no control", reused: false } as const;

/** The evidence as it would be if every control were off. */
export function withoutTrials<T extends Pick<Evidence, "checks">>(
  evidence: T,
): T & Pick<Evidence, "controls" | "counterexamples"> {
  return {
    ...evidence,
    controls: evidence.checks.map(({ checkId }) => ({ checkId, ...NO_CONTROL })),
    counterexamples: [],
  };
}

type Vote = "SATISFIED" | "VIOLATED" | null;

/** What a check says, before its control is weighed. */
export function checkVote({ outcome, decisive, disqualified }: CheckResult): Vote {
  if (disqualified) return null;
  if (outcome === "PASSED") return "SATISFIED";
  return outcome === "FAILED" && decisive ? "VIOLATED" : null;
}

function predicateVote({ outcome }: PredicateFinding): Vote {
  return outcome === "DECLINED" ? null : outcome;
}

function hasBeenSeenToFail({ checkId, control }: ControlledCheck, { counterexamples }: Dossier): boolean {
  const caught = counterexamples.filter(({ outcome }) => outcome === "CAUGHT").flatMap(({ caughtBy }) => caughtBy);
  return control?.outcome === "FAILED" || caught.some((each) => each.checkId === checkId);
}

/** Whether a check passes, and its pass counts. */
export function establishes(check: ControlledCheck, dossier: Dossier): boolean {
  return checkVote(check) === "SATISFIED" && (check.control?.outcome === "OFF" || hasBeenSeenToFail(check, dossier));
}

/** Null unless the evidence satisfies. A provider satisfies only when all of its parts pass. */
export function strengthOf(dossier: Dossier): Strength | null {
  const { predicates, checks, counterexamples } = dossier;
  if (counterexamples.some(({ outcome }) => outcome === "SURVIVED")) return null;
  const passing = checks.every((check) => checkVote(check) === "SATISFIED") ? checks : [];
  if (passing.some((check) => hasBeenSeenToFail(check, dossier))) {
    const catchesAll = counterexamples.length > 0 && counterexamples.every(({ outcome }) => outcome === "CAUGHT");
    return catchesAll ? "CHALLENGED" : "TESTED";
  }
  if (predicates.length > 0 && predicates.every(({ outcome }) => outcome === "SATISFIED")) return "READ";
  return passing.some((check) => establishes(check, dossier)) ? "UNCONTROLLED" : null;
}

/** What the evidence says. When two pieces disagree, neither wins. */
export function weigh(dossier: Dossier): Exclude<Status, "AMBIGUOUS"> {
  const [read, { checks }] = [dossier.predicates.map(predicateVote), dossier];
  if (![...read, ...checks.map(checkVote)].includes("VIOLATED"))
    return strengthOf(dossier) ? "SATISFIED" : "NOT_DEMONSTRATED";
  const isDisputed = read.includes("SATISFIED") || checks.some((check) => establishes(check, dossier));
  return isDisputed ? "EVIDENCE_CONFLICT" : "VIOLATED";
}

function describePredicate(finding: PredicateFinding): string {
  const [first] = finding.lines;
  const place = first ? ` (${first.file}:${first.line} \`${first.code}\`)` : "";
  if (finding.outcome === "DECLINED") return `${finding.predicate} declined: ${finding.reason}${place}`;
  const places = finding.lines.map(({ file, line }) => `${file}:${line}`).join(", ");
  return `${finding.predicate}: the provision states ${finding.stated}, the final source gives ${finding.found}${place} [${places}]`;
}

function describeCheck(check: ControlledCheck, dossier: Dossier): string {
  const failed = check.outcome === "FAILED" && !check.ending.startsWith("failed");
  const ending = failed ? `failed: it ${check.ending}` : check.ending;
  const moot = check.outcome === "FAILED" && !check.decisive ? ", and its failure is not decisive" : "";
  const { control } = check;
  const link = control?.outcome === "FAILED" ? "and" : "but";
  const tried = control && control.outcome !== "OFF" ? `, ${link} ${control.ending}` : "";
  return `project check ${check.checkId} (\`${check.command}\`) ${ending}${moot}${tried}${control && !establishes(check, dossier) ? ", so it establishes nothing" : ""}`;
}

/** The evidence in words. That a predicate declined matters only while nothing else has decided. */
export function groundsOf(dossier: Dossier): string[] {
  const undecided = weigh(dossier) === "NOT_DEMONSTRATED";
  const pieces = [
    ...dossier.predicates
      .filter((finding) => finding.outcome !== "DECLINED" || (undecided && finding.predicate !== null))
      .map((finding) => ({ decides: predicateVote(finding) !== null, text: describePredicate(finding) })),
    ...dossier.checks.map((check) => ({ decides: checkVote(check) !== null, text: describeCheck(check, dossier) })),
    ...dossier.counterexamples
      .filter(({ outcome }) => outcome === "CAUGHT" || outcome === "SURVIVED")
      .map((each) => ({ decides: true, text: describeCounterexample(each) })),
  ];
  return pieces.toSorted((a, b) => Number(b.decides) - Number(a.decides)).map(({ text }) => text);
}
