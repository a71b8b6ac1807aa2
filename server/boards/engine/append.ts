import { existsSync } from "node:fs";
import { appendFile, mkdir, stat, truncate } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ulid } from "ulid";
import { InputError, messageOf } from "@/server/platform/errors";
import { movablePackages, type WorkPackage } from "./board";
import { primaryCheckout } from "./checkout";
import { commitPath } from "./commit";
import { BoardFault } from "./fault";
import { inside, readText } from "./files";
import { readLiveLog } from "./live-log";
import { withStatusLock } from "./lock";
import { logText, type Transition } from "./log";
import { readMission, requireMission } from "./mission";
import { readPlan } from "./package-files";
import { reduceLog } from "./reduce";
import { checkOutSurface } from "./restore-surface";
import { liveSurface, type Surface } from "./surface";

/** A transition, less what the log and the clock supply. */
export type Draft = Pick<Transition, "to_lane" | "actor"> &
  Partial<Pick<Transition, "force" | "reason" | "reason_source" | "review_ref" | "review_result" | "evidence">>;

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

async function store(root: string, { logFile, worktree }: Surface, rows: Transition[], subject: string): Promise<void> {
  const file = inside(root, logFile);
  const before = readText(root, logFile, "STATUS_LOG_UNREADABLE") ?? "";
  const size = existsSync(file) ? (await stat(file)).size : 0;
  const text = (before === "" || before.endsWith("\n") ? "" : "\n") + logText(rows);
  await mkdir(dirname(file), { recursive: true });
  await appendFile(file, text, { flush: true }).catch(async (error: unknown) => {
    // A full disk may take half a row.
    await truncate(file, size).catch(() => undefined);
    throw error;
  });
  // The coordination branch is the record: a row that only its worktree held would be lost with that worktree.
  if (!worktree || !existsSync(join(root, worktree, ".git"))) return;
  await commitPath(join(root, worktree), file, subject).catch(async (error: unknown) => {
    await truncate(file, size);
    throw new InputError(
      `Nothing was moved, because the row could not be committed in ${worktree}. ${messageOf(error)}`,
      "CONFLICT",
    );
  });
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

    let latest = work.history.reduce((last, { at }) => (at > last ? at : last), "");
    const rows: Transition[] = [];
    for (const each of draft(work)) {
      latest = stampAfter(latest);
      const place = { mission_slug: slug, ...(mission.id && { mission_id: mission.id }), wp_id: work.id };
      const from_lane = rows.at(-1)?.to_lane ?? work.lane;
      rows.push({
        event_id: ulid(),
        ...place,
        from_lane,
        at: latest,
        force: false,
        execution_mode: work.worktree ? "worktree" : "direct_repo",
        ...each,
      });
    }
    const outcome = reduceLog([...log, ...rows]).get(work.id);
    if (!outcome || outcome.lastEventId !== rows.at(-1)?.event_id)
      throw new Error(`The new rows would not move ${work.id}.`);
    if (surface.state !== "materialized") await checkOutSurface(root, surface);
    await store(root, surface, rows, `Move ${work.id} to ${outcome.lane}`);
    return rows;
  }).catch((error: unknown) => {
    throw error instanceof BoardFault ? new InputError(error.message, "CONFLICT") : error;
  });
}
