import type { GatheredEvidence } from "@/server/engine/evidence/evidence";
import { gatherEvidence, type EvidencePlan } from "@/server/engine/evidence/gather";
import type { Packet } from "@/server/engine/packet/packet";
import { findRegressions, judge } from "@/server/engine/verdict/judge";
import type { Judgement, Regression } from "@/server/engine/verdict/judgement";
import type { Excerpt } from "@/server/standards/provision-ref";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { SourceSnapshot } from "@/server/workspace/source-snapshot";
import type { RunLog } from "../run-log";
import type { Epoch } from "./source";

/** What each epoch is held against. */
export interface Criteria {
  /** Null for a request that is not in a standard's terms. */
  packet: Packet | null;
  watched: Excerpt[];
  plan: EvidencePlan;
}

export interface Examination extends Epoch {
  evidence: GatheredEvidence;
  judgement: Judgement | null;
  regressions: Regression[];
}

export async function examine(
  log: RunLog,
  { snapshot, copy, plan, packet, watched }: Criteria & { snapshot: SourceSnapshot; copy: PrivateCopy },
  source: Epoch,
): Promise<Examination> {
  await log.stage("EVIDENCE");
  const { epoch, fingerprint, changes } = source;
  const bound = new Map(plan.checks.map(({ binding }) => [binding.entry.id, binding.provisions]));
  const evidence = await gatherEvidence({
    snapshot,
    copy,
    plan,
    fingerprint,
    changes,
    signal: log.signal,
    listener: {
      predicates: (results) => log.record(results.map((result) => ({ kind: "predicate.evaluated", epoch, result }))),
      command: (result) => log.record([{ kind: "command.ran", epoch, result }]),
      checks: (results) => log.record(results.map((result) => ({ kind: "check.ran", epoch, result }))),
      trialsPlanned: (counts) => log.record([{ kind: "trials.planned", epoch, counts }]),
      controls: (results) =>
        log.record(
          results.map((result) => ({
            kind: "control.ran",
            epoch,
            result,
            provisions: bound.get(result.checkId) ?? [],
          })),
        ),
      counterexample: (result) => log.record([{ kind: "counterexample.tried", epoch, result }]),
    },
  });
  const judgement = packet && judge(packet.set, evidence);
  const findings = judgement?.findings ?? [];
  const regressions = findRegressions(watched, evidence);
  await log.record([
    { kind: "implementation.assessed", epoch, implementation: evidence.implementation },
    ...findings.map((finding) => ({ kind: "constraint.judged" as const, epoch, finding })),
    ...findings
      .filter(({ status }) => status === "EVIDENCE_CONFLICT")
      .map((finding) => ({ kind: "conflict.found" as const, epoch, finding })),
    ...regressions.map((regression) => ({ kind: "regression.found" as const, epoch, regression })),
  ]);
  return { ...source, evidence, judgement, regressions };
}
