import { basename } from "node:path";
import { uniqueBy } from "@/server/platform/collections";
import { digestOf } from "@/server/platform/digest";
import { git } from "@/server/platform/git/git";
import { fingerprintProject } from "@/server/workspace/tree-store";
import { readMission } from "../engine/mission";
import type { MissionView, WorkPackage } from "../engine/missions";
import type { Lane } from "./lane-patches";

/** Null for a package whose work lies in the primary checkout. */
async function laneOf({ root, slug }: MissionView, { id, worktree }: WorkPackage): Promise<Lane | null> {
  if (worktree) return { name: basename(worktree), folder: worktree };
  const { fullName, workLanes } = readMission(root, slug);
  const lane = workLanes.find(({ wp_ids }) => wp_ids.includes(id));
  if (!lane) return null;
  // With its worktree removed, a lane's unmerged work is still on its branch.
  const refs = [fullName, slug].map((name) => `refs/heads/kitty/mission-${name}-${lane.lane_id}`);
  const listed = await git(root, ["for-each-ref", "--no-merged=HEAD", "--format=%(refname)", ...refs]);
  const branch = listed.split("\n").find((ref) => refs.includes(ref));
  return branch ? { name: lane.lane_id, branch } : null;
}

/** The lanes that a review judges: one package's or, with `wp` null, all that will be merged. */
export async function lanesUnderReview(view: MissionView, wp: string | null): Promise<Lane[]> {
  const packages = view.packages.filter(({ id, lane }) => (wp === null ? lane !== "canceled" : id === wp));
  const lanes = await Promise.all(packages.map((each) => laneOf(view, each)));
  return uniqueBy(
    lanes.filter((lane) => lane !== null),
    ({ name }) => name,
  );
}

/** Changes when any tree that the review judges does. */
export async function sourceDigestOf(view: MissionView, wp: string | null): Promise<string> {
  const lanes = await lanesUnderReview(view, wp);
  const states = lanes.map((lane) =>
    "folder" in lane ? fingerprintProject(lane.folder) : git(view.root, ["rev-parse", lane.branch]),
  );
  if (wp === null || lanes.length === 0) states.push(fingerprintProject(view.root));
  return digestOf(await Promise.all(states));
}
