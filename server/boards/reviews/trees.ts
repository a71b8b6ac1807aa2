import { basename } from "node:path";
import { uniqueBy } from "@/server/platform/collections";
import { digestOf } from "@/server/platform/digest";
import { fieldsOf, git } from "@/server/platform/git/git";
import { listSource } from "@/server/workspace/list-source";
import { withScratchStore } from "@/server/workspace/tree-store";
import { laneBranch } from "../engine/lane-branch";
import { readMission } from "../engine/mission";
import type { MissionView, WorkPackage } from "../engine/missions";
import { isBookkeeping, isPlanning } from "../state-files";
import { commitsOf, type Lane } from "./lane-patches";

/** Null for a package whose work lies in the primary checkout. */
async function laneOf({ root, slug }: MissionView, { id, worktree }: WorkPackage): Promise<Lane | null> {
  if (worktree) return { name: basename(worktree), folder: worktree };
  // With its worktree removed, a lane's unmerged work is still on its branch.
  const branch = await laneBranch(readMission(root, slug), id, "--no-merged=HEAD");
  return branch && { name: branch.lane, branch: branch.ref };
}

const packagesUnderReview = ({ packages }: MissionView, wp: string | null): WorkPackage[] =>
  packages.filter(({ id, lane }) => (wp === null ? lane !== "canceled" : id === wp));

/** The lanes that a review judges: one package's or, with `wp` null, all that will be merged. */
export async function lanesUnderReview(view: MissionView, wp: string | null): Promise<Lane[]> {
  const lanes = await Promise.all(packagesUnderReview(view, wp).map((each) => laneOf(view, each)));
  return uniqueBy(
    lanes.filter((lane) => lane !== null),
    ({ name }) => name,
  );
}

/** When each stretch of work on it began, in milliseconds. */
export function claimsOf({ history }: WorkPackage): number[] {
  const claims = history.filter(({ to_lane }) => to_lane === "claimed" || to_lane === "in_progress");
  return claims.map(({ at }) => Date.parse(at)).filter(Number.isFinite);
}

/** The commit at which the work under review began. Merged lanes need none, since they are laid over the primary checkout. */
export async function startOfWork(view: MissionView, wp: string | null): Promise<string | undefined> {
  const [lane] = await lanesUnderReview(view, wp);
  if (lane) return wp === null ? undefined : (await commitsOf(view.root, lane)).fork;
  const latest = (...limits: string[]): Promise<string> =>
    git(view.root, ["rev-list", "-1", "--first-parent", "--ignore-missing", ...limits, "HEAD", "--"]);
  // A commit's time has whole seconds, and one in the second of the claim may be the work's own.
  const second = Math.floor(Math.min(Date.now(), ...packagesUnderReview(view, wp).flatMap(claimsOf)) / 1000) - 1;
  return (await latest(`--min-age=${second}`)) || (await latest()) || undefined;
}

/** Of a checkout's files, less those that `skips` names. */
function digestOfFiles(folder: string, skips: (path: string) => boolean): Promise<string> {
  return withScratchStore(folder, async (store) => {
    const tree = await store.recordSource(await listSource(folder), { keepContent: false });
    const rows = fieldsOf(await store.run(["ls-tree", "-r", "-z", tree]));
    return digestOf(rows.filter((row) => !skips(row.slice(row.indexOf("\t") + 1))));
  });
}

/** Changes when any tree that the review judges does. */
export async function sourceDigestOf(view: MissionView, wp: string | null): Promise<string> {
  const lanes = await lanesUnderReview(view, wp);
  const states = lanes.map((lane) =>
    "folder" in lane ? digestOfFiles(lane.folder, isPlanning) : git(view.root, ["rev-parse", lane.branch]),
  );
  if (wp === null || lanes.length === 0) states.push(digestOfFiles(view.root, isBookkeeping));
  return digestOf(await Promise.all(states));
}
