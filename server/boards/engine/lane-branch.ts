import { git } from "@/server/platform/git/git";
import type { Mission } from "./mission";

export interface LaneBranch {
  lane: string;
  ref: string;
  commit: string;
}

/** The branch on which a package's code is written. `filters` are those of `git for-each-ref`. */
export async function laneBranch(
  { root, slug, fullName, workLanes }: Mission,
  wp: string,
  ...filters: string[]
): Promise<LaneBranch | null> {
  const lane = workLanes.find(({ wp_ids }) => wp_ids.includes(wp))?.lane_id;
  if (!lane) return null;
  const refs = [fullName, slug].map((name) => `refs/heads/kitty/mission-${name}-${lane}`);
  const listed = await git(root, ["for-each-ref", ...filters, "--format=%(refname) %(objectname)", ...refs]);
  const [ref, commit] =
    listed
      .split("\n")
      .map((row) => row.split(" "))
      .find(([name = ""]) => refs.includes(name)) ?? [];
  return ref && commit ? { lane, ref, commit } : null;
}
