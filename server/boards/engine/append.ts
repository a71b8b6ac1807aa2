import { ulid } from "ulid";
import { InputError } from "@/server/platform/errors";
import { movablePackages, type WorkPackage } from "./board";
import { primaryCheckout } from "./checkout";
import { claimAnnotations } from "./claim";
import { BoardFault } from "./fault";
import { feedbackOn } from "./feedback";
import { readText } from "./files";
import { laneBranch } from "./lane-branch";
import { readLiveLog } from "./live-log";
import { withStatusLock } from "./lock";
import { actorName, logText, type Transition } from "./log";
import { readMission, requireMission } from "./mission";
import { readPlan } from "./package-files";
import { reduceLog } from "./reduce";
import { checkOutSurface } from "./restore-surface";
import { store, type Addition } from "./store";
import { liveSurface } from "./surface";

/** A transition, less what the log and the clock supply. */
export type Draft = Pick<Transition, "to_lane" | "actor"> &
  Partial<Pick<Transition, "force" | "reason" | "reason_source" | "review_ref" | "evidence">> & {
    review_result?: { reviewer: string; verdict: string; reference: string };
    /** Where the review can be read. */
    source?: string;
    /** What the implementer is told of a rejection. It is written to a file, at which the row then points. */
    feedback?: string;
  };

export interface PackageRef {
  root: string;
  slug: string;
  wp: string;
}

/** Rows are ordered by their stamps as text, so a new one must sort last even where another writer's clock is ahead. */
function stampAfter(latest: string): string {
  const times = [Date.now(), Date.parse(latest) + 1, Date.parse(`${latest.slice(0, 19)}Z`) + 1000].filter(
    Number.isFinite,
  );
  const stamp = times
    .map((time) => new Date(time).toISOString().replace("Z", "000+00:00"))
    .find((each) => each > latest);
  if (!stamp) throw new InputError(`No time sorts after the stamp "${latest}" in the log. Correct that row.`);
  return stamp;
}

/** Reads the package, has `draft` judge it, and appends the rows in one write, all under the status lock. */
export async function appendTransitions(
  { root: folder, slug, wp }: PackageRef,
  draft: (work: WorkPackage) => Draft[],
): Promise<Transition[]> {
  const checkout = primaryCheckout(folder);
  const { root } = checkout;
  requireMission(root, slug);
  return withStatusLock(checkout, slug, async () => {
    const mission = readMission(root, slug);
    const { surface } = liveSurface(mission);
    const plan = readPlan(mission);
    const log = readLiveLog(mission, surface, plan);
    const packages = movablePackages(plan, log);
    const work = packages.find(({ id }) => id === wp.trim().toUpperCase());
    if (!work)
      throw new InputError(
        `${slug} has no package "${wp}". It has: ${packages.map(({ id }) => id).join(", ") || "none"}.`,
        "NOT_FOUND",
      );

    const drafts = draft(work);
    if (surface.state !== "materialized") await checkOutSurface(root, surface);
    // Spec Kitty 4 merges a lane only as far as the commit that its approval names.
    const lane_head = (await laneBranch(mission, work.id))?.commit;
    let latest = work.history.reduce((last, { at }) => (at > last ? at : last), "");
    const [rows, files] = [new Array<Transition>(), new Array<Addition>()];
    for (const { source, feedback: text, ...each } of drafts) {
      latest = stampAfter(latest);
      const place = { mission_slug: slug, ...(mission.id && { mission_id: mission.id }), wp_id: work.id };
      const feedback = text && feedbackOn(mission, surface, work, { text, reviewer: actorName(each), at: latest });
      if (feedback) files.push(...feedback.files);
      rows.push({
        event_id: ulid(),
        ...place,
        from_lane: rows.at(-1)?.to_lane ?? work.lane,
        at: latest,
        force: false,
        execution_mode: work.worktree ? "worktree" : "direct_repo",
        ...each,
        ...(feedback && {
          review_ref: feedback.pointer,
          review_result: each.review_result && { ...each.review_result, reference: feedback.pointer },
        }),
        ...((lane_head ?? source) && { policy_metadata: { lane_head, review_source: source } }),
      });
    }
    const outcome = reduceLog([...log, ...rows]).get(work.id);
    if (!outcome || outcome.lastEventId !== rows.at(-1)?.event_id)
      throw new Error(`The new rows would not move ${work.id}.`);
    const written = readText(root, surface.logFile, "STATUS_LOG_UNREADABLE") ?? "";
    const lines = logText(rows.flatMap((row) => [...claimAnnotations(written, work, row), row]));
    // The rows come last, so that none ever points at a file that is not there.
    files.push({ path: surface.logFile, text: lines });
    await store(root, surface, files, `Move ${work.id} to ${outcome.lane}`);
    return rows;
  }).catch((error: unknown) => {
    throw error instanceof BoardFault ? new InputError(error.message, "CONFLICT") : error;
  });
}
