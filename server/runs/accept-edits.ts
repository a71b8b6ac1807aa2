import { startReview } from "@/server/boards/reviews/start";
import { InputError } from "@/server/platform/errors";
import { CONFIG_FILE } from "@/server/projects/config/config";
import { Subfolder } from "@/server/workspace/subfolder";
import { refuseImported } from "./import/refuse-imported";
import { isApplied } from "./is-applied";
import { withDependents } from "./proposals/items";
import { listingOf, type Listing } from "./proposals/stored";
import { remainderOf, trimChange, type Trimmed } from "./proposals/trim";
import { runDetail, type RunDetail } from "./read-runs";
import { submitRun, submitVerify } from "./submit";

export interface AcceptRequest {
  id: string;
  /** The ids of items. Those that need them go too, and all others are accepted. */
  rejected?: readonly string[];
  reason: string;
  actor: string;
  /** Set by a process that runs the new run itself. */
  owner?: string;
}

/** A lane is its author's to edit, so what is rejected stays in it, and goes on waiting. */
function filesOfLane({ project }: RunDetail, listing: Listing, rejected: ReadonlySet<string>): Trimmed["files"] {
  return listing.files.flatMap(({ path, after }) => {
    const remainder = remainderOf(listing, rejected, path, Subfolder.of(project).inRepository(CONFIG_FILE));
    if (remainder === "some")
      throw new InputError(`Onus does not edit a lane. Accept all that it changes in ${path}, or none of it.`);
    return remainder === "all" ? { path, after } : [];
  });
}

/** Records that a person accepts a run's proposal, or part of it, and has what is left judged again. Returns the new run. */
export async function acceptEdits({ id, rejected: chosen = [], reason, actor, owner }: AcceptRequest): Promise<string> {
  const run = await runDetail(id);
  refuseImported(run, "accepted");
  const { state, project, order, plan, record } = run;
  if (state !== "FINISHED" || !record.closing)
    throw new InputError("Only the edits of a finished run with an intact trail can be accepted.", "CONFLICT");
  if (!order.start && (await isApplied(run)))
    throw new InputError("This change is already in the checkout. Run it again to judge it.", "CONFLICT");
  const listing = await listingOf(run);
  const items = listing.listed.map(({ item }) => item);
  const stranger = chosen.find((each) => !items.some((item) => item.id === each));
  if (stranger !== undefined) throw new InputError(`The proposal has no item "${stranger}".`);
  const rejected = withDependents(items, chosen);
  if (rejected.size === items.length)
    throw new InputError("Nothing is left to accept: every item is rejected, or needs one that is.");

  const acceptance = { runId: id, actor, reason, ...(rejected.size > 0 && { rejected: [...rejected] }) };
  const submission = { project, actor, owner, accepted: order.accepted, start: order.start };
  if (plan.kind === "review") {
    const accepting = { ...acceptance, files: filesOfLane(run, listing, rejected) };
    return startReview({ ...submission, accepting, slug: plan.review.mission, wp: plan.review.wp });
  }
  const { patch: bytes, files } = await trimChange(run, listing, rejected);
  const patch = bytes.length > 0 ? ({ kind: "patch", name: `run-${id}.patch`, bytes } as const) : undefined;
  const again = { ...submission, accepting: { ...acceptance, files } };
  return "section" in plan
    ? submitVerify({ ...again, patch, standardId: plan.standardId ?? undefined, section: plan.section ?? undefined })
    : submitRun({
        ...again,
        request: order.request,
        useModel: order.model ?? false,
        change: patch ?? { kind: "none" },
      });
}
