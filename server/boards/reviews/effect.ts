import { countLostEvidence, passOrFail } from "@/server/engine/pass-or-fail";
import { abridge } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import { refKey, type ProvisionRef } from "@/server/standards/provision-ref";
import type { ReviewEffect } from "../events";

const MAX_NOTE_CHARACTERS = 4000;
const INHERITED =
  "The standard groups that with the provisions under review, so no verdict on them can pass. Mend it too, or decide by hand.";

export interface Settlement {
  effect: ReviewEffect;
  /** The contradiction, the missing evidence, or why the lane stayed. */
  note: string;
}

/** Without the predicate's name and the repeated places, which the report's layout has. */
function inPlainWords(grounds: readonly string[]): string {
  return grounds.map((ground) => ground.replace(/^[A-Z_]+: (.*) \[[^\]]*\]$/s, "$1")).join("; ");
}

const isViolated = ({ status }: { status: string }): boolean => status === "VIOLATED";

/** What a run means for its package's lane. */
export function settlementOf({ state, verdict, record }: RunDetail): Settlement {
  const say = (effect: ReviewEffect, parts: string[]): Settlement => ({
    effect,
    note: abridge(parts.join(" "), MAX_NOTE_CHARACTERS),
  });
  const final = record.epochs.at(-1);
  if (state !== "FINISHED" || !verdict || !final || !record.set)
    return say("NONE", [record.closing?.error ?? "The run ended with no verdict."]);

  const { constraints, coverage } = record.set;
  const required = final.findings.filter((_, index) => constraints[index]?.modality === "SHALL");
  const before = final.others.find(({ tree }) => tree === "BEFORE")?.positions ?? [];
  const violatedBefore = new Set(before.filter(isViolated).map(refKey));
  // What the package names is its task, even if that failed before. What the document groups with that is not.
  const inherited = new Set(
    constraints.flatMap((each) => (each.relation && violatedBefore.has(refKey(each)) ? refKey(each) : [])),
  );
  const violations = [
    ...required.filter(isViolated).map(({ provision, grounds }) => ({ ...provision, grounds })),
    ...final.regressions.filter(isViolated),
  ];
  const isOwn = (violation: ProvisionRef): boolean => !inherited.has(refKey(violation));
  const contradictions = violations.map(
    (each) =>
      `${each.label} ${isOwn(each) ? "is violated" : "was violated before this work, and still is"}: ${inPlainWords(each.grounds)}.`,
  );
  const decided = passOrFail(verdict, final.regressions.length, countLostEvidence(final.regressions));
  if (decided === "FAILED" && violations.some(isOwn)) return say("RETURNED", contradictions);
  if (decided === "FAILED") return say("NONE", [...contradictions, INHERITED]);
  if (decided === "PASSED") return say("APPROVED", [`${verdict}, against the constraint set ${record.set.setId}.`]);
  return say("NONE", [
    `${verdict}.`,
    ...coverage.gaps.map(({ reason }) => `Coverage is incomplete: ${reason}.`),
    ...final.regressions.map(({ label, grounds }) => `${label} has lost its evidence: ${inPlainWords(grounds)}.`),
    ...required.flatMap(({ provision, nextStep }) => (nextStep ? [`${provision.label}: ${nextStep.text}`] : [])),
    ...(final.implementation?.status === "UNVERIFIED" ? [`Unverified because ${final.implementation.reason}.`] : []),
  ]);
}
