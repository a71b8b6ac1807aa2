import { join, relative } from "node:path";
import { askGit, refsOfBranch } from "./checkout";
import type { Surface } from "./surface";

/** The status log as git last had it. It tells a lost log from one not yet begun, and no decision reads its lanes. */
export interface CommittedLog {
  commit: string;
  text: string;
}

/** Null where git has never held one. In the primary checkout, a deletion that was committed was meant. */
export function committedLog(root: string, { logFile, worktree, branch }: Surface): CommittedLog | null {
  const path = relative(join(root, worktree ?? ""), join(root, logFile));
  const at = (commit: string): CommittedLog | null => {
    const { status, stdout } = askGit(root, "cat-file", "blob", `${commit}:${path}`);
    return status === 0 ? { commit, text: stdout.replace(/^\uFEFF/, "") } : null;
  };
  if (!branch) return at("HEAD");
  const [tip] = refsOfBranch(root, branch) ?? [];
  if (!tip) return null;
  const beforeRemoval = (): CommittedLog | null => {
    const removal = askGit(root, "rev-list", "-1", tip, "--", `:(literal)${path}`).stdout.trim();
    return removal ? at(`${removal}^`) : null;
  };
  return at(tip) ?? beforeRemoval();
}
