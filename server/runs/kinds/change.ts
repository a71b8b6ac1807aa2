import { takesBrief } from "@/server/coding/coder";
import type { Conclusion } from "../close-run";
import type { PlanOf } from "../plan";
import type { Run } from "../stages/begin";
import { makeChange, takeGivenChange } from "../stages/change";
import { engageCoder } from "../stages/coder";
import { concludeChange } from "../stages/conclude";
import { prepare } from "../stages/prepare";

export async function runChange(run: Run, { coder: choice }: PlanOf<"change">): Promise<Conclusion> {
  const prepared = await prepare(run);
  const { copy, packet } = prepared;
  const work = takesBrief(choice)
    ? await makeChange(run.log, prepared, await engageCoder(run, { choice, copy, packet, readOnly: false }))
    : await takeGivenChange(run.log, prepared, choice);
  return concludeChange(run, prepared, work);
}
