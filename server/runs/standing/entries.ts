import { z } from "zod";
import { proposalOf } from "@/server/audit/proposal";
import type { RunRecord } from "@/server/audit/run-record";
import { counterexampleResultSchema } from "@/server/engine/evidence/trials/results";
import { judgedOnSchema } from "@/server/engine/freshness";
import { findingSchema, tallySchema, verdictSchema } from "@/server/engine/verdict/judgement";
import { groupBy } from "@/server/platform/collections";
import { refKey, type StandardRef } from "@/server/standards/provision-ref";

const storedFindingSchema = findingSchema.pick({ status: true, strength: true, grounds: true, nextStep: true }).extend({
  instanceId: z.string(),
  label: z.string(),
  /** A SHALL. */
  required: z.boolean(),
  /** A violation outside the run's packet. */
  isRegression: z.boolean(),
  counterexamples: z.array(counterexampleResultSchema).optional(),
});
export type StoredFinding = z.infer<typeof storedFindingSchema>;

/** What one run contributes to a standing. */
export const entrySchema = z.object({
  runId: z.string(),
  at: z.string(),
  /** When the checkout was last known to hold the source that the run judged. */
  heldAt: z.string().optional(),
  judged: judgedOnSchema,
  verdict: verdictSchema.nullable(),
  tally: tallySchema.nullable(),
  findings: z.array(storedFindingSchema),
});
export type Entry = z.infer<typeof entrySchema>;

/** Of the run's final tree, which is the one that a checkout can come to hold. */
export function findingsOf({ set, epochs }: RunRecord): (StoredFinding & { standard: StandardRef })[] {
  const final = epochs.at(-1);
  const { findings = [], regressions = [], alreadyFailing = [], counterexamples = [] } = final ?? {};
  const tried = groupBy(counterexamples, ({ provision }) => refKey(provision));
  const constraints = new Map(set?.constraints.map((constraint) => [constraint.id, constraint]));
  const regressed = new Set(regressions.filter(({ status }) => status === "VIOLATED").map(refKey));
  const judged = findings.map(({ constraintId, provision, ...found }) => ({
    ...{ ...constraints.get(constraintId), ...provision, ...found },
    counterexamples: tried.get(refKey(provision)),
  }));
  const outside = [...regressions, ...alreadyFailing].map((each) => ({
    ...each,
    applicability: "APPLICABLE",
    nextStep: null,
  }));
  // What the old tests found says nothing of a tree that has other tests.
  const all = final?.restored ? (proposalOf(final)?.constraints ?? []) : [...judged, ...outside];
  return (
    all
      // A run that could not tell whether a provision applies has found nothing, and must not hide what another did.
      .filter(({ applicability }) => applicability === "APPLICABLE")
      .map((each) => ({ ...each, required: each.modality === "SHALL", isRegression: regressed.has(refKey(each)) }))
  );
}

export function newestFirst(entries: readonly Entry[]): Entry[] {
  const order = ({ heldAt = "", at, runId }: Entry): string => `${heldAt} ${at} ${runId}`;
  return entries.toSorted((a, b) => Number(order(a) < order(b)) - Number(order(a) > order(b)));
}

/** Leaves each provision in the first entry that has it, for each of its first `states` states of the project. */
export function firstOfEachProvision<T extends Entry>(entries: readonly T[], states: number = 1): T[] {
  const seen = new Map<string, string[]>();
  return entries.flatMap((entry) => {
    const state = `${entry.judged.final} ${entry.judged.configDigest} ${entry.judged.dependencies}`;
    const findings = entry.findings.filter(({ instanceId }) => {
      const before = seen.get(instanceId) ?? [];
      return before.length < states && !before.includes(state) && seen.set(instanceId, [...before, state]);
    });
    return findings.length > 0 ? { ...entry, findings } : [];
  });
}
