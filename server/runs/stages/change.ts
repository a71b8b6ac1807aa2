import type { CoderChoice } from "@/server/coding/coder";
import type { Turn } from "@/server/coding/turn";
import { loadArtifact } from "@/server/db/artifacts";
import { repairOfValidation, repairOfViolations } from "@/server/verdict/repair";
import type { RunLog } from "../run-log";
import { assertCoderWorked, type Coder } from "./coder";
import { examine, type Bench, type Examination } from "./examine";
import { fixSource, openEpoch, type Epoch } from "./source";

/** The final source, and the turns that led to it. */
export interface Work {
  final: Examination;
  turns: Turn[];
}

export async function takeGivenChange(log: RunLog, bench: Bench, first: Epoch, choice: CoderChoice): Promise<Work> {
  if (!("digest" in choice)) return { final: await examine(log, bench, first), turns: [] };
  await log.stage("CHANGE");
  const patch = await loadArtifact(choice.digest);
  const fingerprint = patch.length > 0 ? await bench.workspace.takePatch(patch) : first.fingerprint;
  return { final: await examine(log, bench, await openEpoch(log, bench.workspace, first, fingerprint)), turns: [] };
}

/** A turn, and at most one repair. A MIXED run repairs a violation, and never a failed validation. */
export async function makeChange(log: RunLog, bench: Bench, first: Epoch, coder: Coder): Promise<Work> {
  const { workspace, set } = bench;
  await log.stage("CHANGE");
  const turn = await coder();
  const source = await fixSource(log, workspace, first);
  assertCoderWorked(turn, source !== first);
  const found = await examine(log, bench, source);

  const { judgement, evidence } = found;
  const repair =
    set && judgement ? repairOfViolations(set, judgement, evidence) : repairOfValidation(evidence.commands);
  if (!repair) return { final: found, turns: [turn] };

  await log.stage("REPAIR");
  await log.record([{ kind: "repair.ordered", epoch: source.epoch, repair }]);
  // What the checks left behind is no part of the change.
  await workspace.resetTo(source.fingerprint);
  const turns = [turn, await coder(repair.contradiction)];
  const repaired = await fixSource(log, workspace, source);
  // The same source is not examined twice: a flaky check could otherwise undo a violation.
  return { final: repaired === source ? found : await examine(log, bench, repaired), turns };
}
