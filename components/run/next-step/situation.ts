import { filesAwaitingReview } from "@/server/audit/proposal";
import { countLostEvidence } from "@/server/engine/pass-or-fail";
import { isUnfinished } from "@/server/runs/demonstrate/unfinished";
import type { RunDetail } from "@/server/runs/read-runs";
import type { Situation } from "./next-step";

/** A gate and a verification by a base's rules have nothing to accept. */
export function filesToAccept({ order, record }: RunDetail): string[] {
  const final = record.epochs.at(-1);
  return final && !order.base ? filesAwaitingReview(final) : [];
}

function endingOf({ chain, record: { closing, turns } }: RunDetail): Situation["ending"] {
  if (chain.intact === false || !closing) return "BROKEN";
  return closing.badInput && turns.length === 0 ? "REFUSED" : closing.state;
}

function changeOf({ project, record }: RunDetail, applied: boolean): Situation["change"] {
  if (!record.epochs.at(-1)?.changes.length) return "NONE";
  if (project.url) return "PATCH";
  return applied ? "APPLIED" : "ON_OFFER";
}

function originOf({ outcome, order, plan }: RunDetail, applied: boolean): Situation["origin"] {
  if (outcome?.imported) return "IMPORTED";
  if (order.at) return "COMMIT";
  return order.coder.kind === "command" && (!applied || plan.kind === "demonstrate") ? "COMMAND" : "HERE";
}

/** Of a run that has ended. `applied` and `isStale` tell what has become of the checkout since. */
export function situationOf(run: RunDetail, { applied, isStale }: { applied: boolean; isStale: boolean }): Situation {
  const { plan, order, verdict, record } = run;
  const final = record.epochs.at(-1);
  const regressions = final?.regressions ?? [];
  const worst = regressions.length > countLostEvidence(regressions) ? "VIOLATION" : "LOST_EVIDENCE";
  return {
    kind: plan.kind,
    ending: endingOf(run),
    result: record.gate?.result ?? verdict ?? final?.implementation?.status ?? null,
    regression: regressions.length > 0 ? worst : "NONE",
    change: changeOf(run, applied),
    proposal: filesToAccept(run).length > 0 ? "WAITING" : order.accepted?.length ? "ACCEPTED" : "NONE",
    origin: originOf(run, applied),
    isStale,
    isUnfinished: isUnfinished(run),
  };
}
