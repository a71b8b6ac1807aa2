import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { refsOfBranch } from "./checkout";
import { BoardFault } from "./fault";
import { inside, isFolder, readText } from "./files";
import { isCoordinated, type SurfaceState } from "./lanes";
import { parseLog, type Transition } from "./log";
import { MISSIONS_FOLDER, type Mission } from "./mission";

export const LOG_NAME = "status.events.jsonl";

/** Where a mission's status log lies. Paths are relative to the repository. */
export interface Surface {
  kind: "primary" | "coordination";
  /** The primary checkout is always materialized. */
  state: SurfaceState;
  /** The one log that both modes read. In any other state than materialized they read none. */
  logFile: string;
  worktree: string | null;
  branch: string | null;
}

export function primarySurface({ slug }: Mission): Surface {
  return {
    kind: "primary",
    state: "materialized",
    logFile: join(MISSIONS_FOLDER, slug, LOG_NAME),
    worktree: null,
    branch: null,
  };
}

function surfaceOf(mission: Mission): Surface {
  const { root, fullName, coordinationBranch: branch } = mission;
  if (!isCoordinated(mission.topology) || !branch) return primarySurface(mission);
  const worktree = inside(root, ".worktrees", `${fullName}-coord`);
  const folder = inside(root, worktree, MISSIONS_FOLDER, fullName);
  const absent = (): SurfaceState => (refsOfBranch(root, branch)?.length === 0 ? "deleted" : "unmaterialized");
  // Spec Kitty's query leaves the mission's folder behind where there is no worktree. It must not read as an empty log.
  const isHusk = !existsSync(join(worktree, ".git")) && !existsSync(join(folder, LOG_NAME));
  const state = isFolder(folder) ? (isHusk ? absent() : "materialized") : isFolder(worktree) ? "empty" : absent();
  return {
    kind: "coordination",
    state,
    logFile: relative(root, join(folder, LOG_NAME)),
    worktree: relative(root, worktree),
    branch,
  };
}

/** Fails closed (CT-5). */
export function readSurface(root: string, { state, logFile, worktree, branch }: Surface): Transition[] {
  if (state === "materialized") return parseLog(readText(root, logFile, "STATUS_LOG_UNREADABLE") ?? "", logFile);
  const faults = {
    unmaterialized: ["WORKTREE_UNMATERIALIZED", `unmaterialized: the branch ${branch} has no worktree there`],
    empty: ["WORKTREE_EMPTY", "empty: the mission's folder is unmaterialized in it"],
    deleted: ["BRANCH_DELETED", `unmaterialized, and its branch ${branch} is deleted`],
  } as const;
  const [code, problem] = faults[state];
  throw new BoardFault(`COORDINATION_${code}`, `The coordination surface ${worktree} is ${problem}.`);
}

/** Merging brings the log to the primary checkout and retires the coordination branch. */
export function liveSurface(mission: Mission): { surface: Surface; merged: boolean } {
  const primary = primarySurface(mission);
  const merged = mission.number !== "" && readSurface(mission.root, primary).length > 0;
  return { surface: merged ? primary : surfaceOf(mission), merged };
}
