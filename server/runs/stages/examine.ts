import type { RunEvent } from "@/server/audit/events";
import type { TestsRestored } from "@/server/audit/gate-events";
import { assessImplementation } from "@/server/engine/evidence/assess-implementation";
import type { Evidence, ProjectCommand } from "@/server/engine/evidence/evidence";
import { runCommands } from "@/server/engine/evidence/implementation";
import { judge } from "@/server/engine/verdict/judge";
import type { Finding, Judgement } from "@/server/engine/verdict/judgement";
import { isSatisfied, type OtherTree, type Position } from "@/server/engine/verdict/position";
import { findSetbacks, judgedPositions, type Comparison, type Setbacks } from "@/server/engine/verdict/regressions";
import { refKey } from "@/server/standards/provision-ref";
import type { RunLog } from "../run-log";
import { examineJudgedTree } from "./judged-tree";
import { examineOtherTrees } from "./other-trees";
import type { Prepared } from "./prepare";
import type { Epoch } from "./source";

export interface Examination extends Epoch, Setbacks, Comparison {
  evidence: Evidence & { commands: ProjectCommand[] };
  judgement: Judgement | null;
  /** Null where the final tree was judged as it is. */
  restored: TestsRestored | null;
  newManifests: string[];
  /** Why the change's own tests and rules could not be examined. */
  proposalFault: string | null;
}

function proposedFor(position: Position, { status }: Finding): string | null {
  if (position.isSuspected) return "A test that the change proposes fails on it";
  if (status === "SATISFIED") return null;
  if (position.applicability === "NOT_APPLICABLE") return "The change proposes that it does not apply";
  return isSatisfied(position) ? "It is satisfied by the change's own tests and rules" : null;
}

/** What the change's own tests and rules would decide waits for a person, and not for more work. */
function withReviewSteps(judgement: Judgement, others: readonly OtherTree[]): Judgement {
  const proposed = new Map(
    others.find(({ tree }) => tree === "PROPOSED")?.positions.map((each) => [refKey(each), each]),
  );
  const findings = judgement.findings.map((finding): Finding => {
    const position = proposed.get(refKey(finding.provision));
    const cause = position && proposedFor(position, finding);
    const text = `${cause}. Review the proposal in the dashboard, or with "onus accept".`;
    return cause ? { ...finding, nextStep: { action: "REVIEW_INPUTS", text } } : finding;
  });
  return { ...judgement, findings };
}

/** Judges an epoch's source by the old tests and rules, and holds that against the other trees. The copy must hold the epoch. */
export async function examine(log: RunLog, prepared: Prepared, source: Epoch): Promise<Examination> {
  await log.stage("EVIDENCE");
  const [{ copy, plan, packet, watched, mode }, { epoch, fingerprint }] = [prepared, source];
  const judged = await examineJudgedTree(log, prepared, source);
  let { commands } = judged.evidence;
  // The project's own build and tests are for the tree that would be applied.
  if (judged.restored && judged.made.length > 0) {
    await copy.resetTo(fingerprint);
    commands = await runCommands(copy, plan.commands, (result) => log.record([{ kind: "command.ran", epoch, result }]));
  }
  const changedPaths = judged.made.map(({ path }) => path);
  const implementation = assessImplementation({ changedPaths, escapingLinks: judged.escapingLinks, commands });
  await log.record([{ kind: "implementation.assessed", epoch, implementation }]);

  const evidence = { ...judged.evidence, commands, implementation };
  const examined = { set: packet?.set ?? null, watched, bindings: plan.bindings, evidence };
  const { others, proposalFault } = await examineOtherTrees(log, prepared, {
    ...source,
    judged,
    positions: judgedPositions(examined),
  });
  const judgement = packet && withReviewSteps(judge(packet.set, evidence), others);
  const findings = judgement?.findings ?? [];
  // A gate's table of effects says more.
  const setbacks = mode === "gate" ? { regressions: [], alreadyFailing: [] } : findSetbacks({ ...examined, others });
  await log.record([
    ...findings.map((finding): RunEvent => ({ kind: "constraint.judged", epoch, finding })),
    ...findings
      .filter(({ status }) => status === "EVIDENCE_CONFLICT")
      .map((finding): RunEvent => ({ kind: "conflict.found", epoch, finding })),
    ...setbacks.regressions.map((regression): RunEvent => ({ kind: "regression.found", epoch, regression })),
    ...setbacks.alreadyFailing.map((failure): RunEvent => ({ kind: "failure.known", epoch, failure })),
  ]);
  return {
    ...source,
    ...examined,
    ...setbacks,
    others,
    judgement,
    restored: judged.restored,
    newManifests: judged.newManifests,
    proposalFault,
  };
}
