import { soundEntries, SITE_CHAIN } from "@/server/audit/chain";
import { filesAwaitingReview } from "@/server/audit/proposal";
import { uniqueBy } from "@/server/platform/collections";
import { database } from "@/server/platform/db/client";
import { isOpen } from "@/server/platform/jobs/job";
import { runsBeingApplied } from "../apply-journal";
import { isUnfinished } from "../demonstrate/unfinished";
import { runFreshness } from "../freshness";
import { isApplied } from "../is-applied";
import type { CheckedRun } from "../read-runs";
import { exitCodeOf, resultOf } from "../result";

/** Why a run stays in the database, whatever its age. Each completes "Kept, since …". */
export const HOLDS = {
  UNDER_WAY: "it is under way",
  STANDING: "the project's standing rests on it",
  REVIEW: "a board shows its review",
  PROPOSAL: "its proposal waits for a person",
  DRAFT: "its demonstration can be resumed",
  CHANGE: "its change passed and has not been applied",
  NEEDED: "a run that stays builds on it",
  CHANGED: "it changed while it was being archived",
  BROKEN: "its export does not verify",
} as const;
export type Hold = keyof typeof HOLDS;

/** The runs whose proposals a person has accepted. */
export async function acceptedRunIds(): Promise<string[]> {
  const links = await (await database()).event.findMany({ where: { chainId: SITE_CHAIN, kind: "edits.accepted" } });
  return soundEntries(links).flatMap(({ event }) => (event.kind === "edits.accepted" ? event.acceptance.runId : []));
}

/** Reviews that have not been carried to their board, and the last of each package. */
export async function reviewsOnBoards(projectId: string): Promise<Set<string>> {
  const query = { where: { run: { projectId } }, orderBy: { run: { createdAt: "desc" } } } as const;
  const rows = await (await database()).review.findMany(query);
  const shown = [...uniqueBy(rows, ({ mission, wp }) => `${mission}/${wp}`), ...rows.filter(({ effect }) => !effect)];
  return new Set(shown.map(({ runId }) => runId));
}

/** Work in a run that a person has yet to take or leave. `isContinued` says that a later run has taken it up. */
export async function workWaitingIn(run: CheckedRun, isContinued: boolean, actor: string): Promise<Hold | null> {
  const { id, state, order, outcome, record, appliedAt } = run;
  if (isOpen(state) || runsBeingApplied().includes(id)) return "UNDER_WAY";
  // The change of a gate or a review lies in a branch.
  if (isContinued || appliedAt || order.base || order.review || outcome?.imported) return null;
  if (isUnfinished(run)) return "DRAFT";
  const final = record.epochs.at(-1);
  if (state !== "FINISHED" || !final) return null;
  const proposes = filesAwaitingReview(final).length > 0;
  const passes = final.diffDigest !== null && exitCodeOf(resultOf(run)) === 0;
  if (!proposes && !passes) return null;
  // An agent's own edits lie in the checkout, and wait only while it is as they left it.
  const isPast =
    order.start && !final.diffDigest ? (await runFreshness(id, actor))?.state === "STALE" : await isApplied(run);
  if (isPast) return null;
  return proposes ? "PROPOSAL" : "CHANGE";
}
