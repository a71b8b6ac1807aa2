import { takesBrief } from "@/server/coding/coder";
import { generalReport } from "@/server/engine/verdict/report";
import { InputError } from "@/server/platform/errors";
import type { Conclusion } from "../close-run";
import type { PlanOf } from "../plan";
import type { Run } from "../stages/begin";
import { assertCoderWorked, engageCoder } from "../stages/coder";
import { answerOf, concludeWithoutSource, troublesOf } from "../stages/conclude";
import { takeSnapshot } from "../stages/prepare";
import { openFirstEpoch } from "../stages/source";

export async function runGeneral(run: Run, { coder: choice }: PlanOf<"general">): Promise<Conclusion> {
  if (!takesBrief(choice)) throw new InputError(`Nothing would be judged: the request ${run.classification.reason}.`);
  const copy = await (await takeSnapshot(run)).openCopy();
  await openFirstEpoch(run.log, copy.original);
  const coder = await engageCoder(run, { choice, copy, packet: null, readOnly: true });
  await run.log.stage("READING");
  const turn = await coder();
  assertCoderWorked(turn, false);
  const notes = troublesOf([turn]);
  return concludeWithoutSource(run, { report: generalReport(notes), notes, answer: answerOf([turn], null) });
}
