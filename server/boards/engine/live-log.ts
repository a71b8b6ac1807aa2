import { isFinalized, type Plan } from "./board";
import { refsOfBranch } from "./checkout";
import { committedLog, type CommittedLog } from "./committed-log";
import { attempt, BoardFault } from "./fault";
import { parseLog, type Transition } from "./log";
import type { Mission } from "./mission";
import { primarySurface, readSurface, type Surface } from "./surface";

/** A log that cannot be read may hold some. */
function holdsMoves(committed: CommittedLog | null): boolean {
  const rows = attempt(() => parseLog(committed?.text ?? "", ""));
  return rows instanceof BoardFault || rows.length > 0;
}

/** Spec Kitty makes the coordination branch with the mission, and its worktree only with the first move. */
function isYetToCome(mission: Mission, surface: Surface, plan: Plan): boolean {
  const { root } = mission;
  if (surface.state === "materialized" || !surface.branch || !refsOfBranch(root, surface.branch)?.length) return false;
  const committed = committedLog(root, surface);
  if (committed && (isFinalized(plan) || holdsMoves(committed))) return false;
  return readSurface(root, primarySurface(mission)).length === 0;
}

/** The moves of the log that counts. It reads as empty only if no move has been recorded. */
export function readLiveLog(mission: Mission, surface: Surface, plan: Plan): Transition[] {
  if (isYetToCome(mission, surface, plan)) return [];
  const rows = readSurface(mission.root, surface);
  if (rows.length > 0 || !(surface.branch || isFinalized(plan))) return rows;
  if (!holdsMoves(committedLog(mission.root, surface))) return rows;
  throw new BoardFault("STATUS_LOG_MISSING", `${surface.logFile} is deleted or emptied, though git holds moves in it.`);
}
