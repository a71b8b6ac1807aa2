import { countLostEvidence, passOrFail } from "@/server/engine/pass-or-fail";
import { abridge } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import type { ReviewEffect } from "../events";

const MAX_NOTE_CHARACTERS = 4000;

export interface Settlement {
  effect: ReviewEffect;
  /** The contradiction, the missing evidence, or why the lane stayed. */
  note: string;
}

/** Without the predicate's name and the repeated places, which the report's layout has. */
function inPlainWords(ground: string): string {
  return ground.replace(/^[A-Z_]+: (.*) \[[^\]]*\]$/s, "$1");
}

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
  const contradictions = [
    ...required
      .filter(({ status }) => status === "VIOLATED")
      .map(({ provision, grounds }) => ({ ...provision, grounds })),
    ...final.regressions.filter(({ status }) => status === "VIOLATED"),
  ].map(({ label, grounds }) => `${label} is violated: ${grounds.map(inPlainWords).join("; ")}.`);
  const decided = passOrFail(verdict, final.regressions.length, countLostEvidence(final.regressions));
  if (decided === "FAILED") return say("RETURNED", contradictions);
  if (decided === "PASSED") return say("APPROVED", [`${verdict}, against the constraint set ${record.set.setId}.`]);
  return say("NONE", [
    `${verdict}.`,
    ...coverage.gaps.map(({ reason }) => `Coverage is incomplete: ${reason}.`),
    ...final.regressions.map(
      ({ label, grounds }) => `${label} has lost its evidence: ${grounds.map(inPlainWords).join("; ")}.`,
    ),
    ...required.flatMap(({ provision, nextStep }) => (nextStep ? [`${provision.label}: ${nextStep.text}`] : [])),
    ...(final.implementation?.status === "UNVERIFIED" ? [`Unverified because ${final.implementation.reason}.`] : []),
  ]);
}
