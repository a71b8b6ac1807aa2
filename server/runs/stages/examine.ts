import type { GatheredEvidence } from "@/server/evidence/evidence";
import { gatherEvidence, type EvidencePlan } from "@/server/evidence/gather";
import type { Packet } from "@/server/packet/packet";
import type { Excerpt } from "@/server/projects/provision-ref";
import { findRegressions, judge } from "@/server/verdict/judge";
import type { Judgement, Regression } from "@/server/verdict/judgement";
import type { Workspace } from "@/server/workspace/workspace";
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
  { workspace, plan, packet, watched }: Criteria & { workspace: Workspace },
  source: Epoch,
): Promise<Examination> {
  await log.stage("EVIDENCE");
  const { epoch, fingerprint, changes } = source;
  const evidence = await gatherEvidence({
    workspace,
    plan,
    fingerprint,
    changes,
    signal: log.signal,
    listener: {
      predicates: (results) => log.record(results.map((result) => ({ kind: "predicate.evaluated", epoch, result }))),
      command: (result) => log.record([{ kind: "command.ran", epoch, result }]),
      checks: (results) => log.record(results.map((result) => ({ kind: "check.ran", epoch, result }))),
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
