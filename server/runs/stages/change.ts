import type { CoderChoice } from "@/server/coding/coder";
import type { Turn } from "@/server/coding/turn";
import { repairOfValidation, repairOfViolations } from "@/server/engine/verdict/repair";
import { loadArtifact } from "@/server/platform/db/artifacts";
import type { RunLog } from "../run-log";
import { assertCoderWorked, type Coder } from "./coder";
import { examine, type Examination } from "./examine";
import type { Prepared } from "./prepare";
import { openEpoch } from "./source";

/** The final source, and the turns that led to it. */
export interface Work {
  final: Examination;
  turns: Turn[];
}

export async function takeGivenChange(log: RunLog, prepared: Prepared, choice: CoderChoice): Promise<Work> {
  const { copy, first } = prepared;
  if (!("digest" in choice)) return { final: await examine(log, prepared, first), turns: [] };
  await log.stage("CHANGE");
  const patch = await loadArtifact(choice.digest);
  const fingerprint = patch.length > 0 ? await copy.takePatch(patch) : first.fingerprint;
  return { final: await examine(log, prepared, await openEpoch(log, copy, first, fingerprint)), turns: [] };
}

/** A turn, and at most one repair. A MIXED run repairs a violation, and never a failed validation. */
export async function makeChange(log: RunLog, prepared: Prepared, coder: Coder): Promise<Work> {
  const { copy, packet, first } = prepared;
  await log.stage("CHANGE");
  const turn = await coder();
  const source = await openEpoch(log, copy, first, await copy.fixSource());
  assertCoderWorked(turn, source !== first);
  const found = await examine(log, prepared, source);

  const { judgement, evidence } = found;
  const repair =
    packet && judgement ? repairOfViolations(packet.set, judgement, evidence) : repairOfValidation(evidence.commands);
  if (!repair) return { final: found, turns: [turn] };

  await log.stage("REPAIR");
  await log.record([{ kind: "repair.ordered", epoch: source.epoch, repair }]);
  // What the checks left behind is no part of the change.
  await copy.resetTo(source.fingerprint);
  const turns = [turn, await coder(repair.contradiction)];
  const repaired = await openEpoch(log, copy, source, await copy.fixSource());
  // The same source is not examined twice: a flaky check could otherwise undo a violation.
  return { final: repaired === source ? found : await examine(log, prepared, repaired), turns };
}
