export type FaultCode =
  | "COORDINATION_WORKTREE_UNMATERIALIZED"
  | "COORDINATION_WORKTREE_EMPTY"
  | "COORDINATION_BRANCH_DELETED"
  | "STATUS_LOG_MISSING"
  | "STATUS_LOG_UNREADABLE"
  | "MISSION_FILE_UNREADABLE"
  | "RUN_SNAPSHOT_UNREADABLE"
  | "PATH_OUTSIDE_REPOSITORY";

/** Why a mission's board cannot be known. The message names the surface, file or line. */
export interface Fault {
  code: FaultCode;
  message: string;
}

/** The fail-closed error of CT-5. No reader answers it by trying another copy of the log. */
export class BoardFault extends Error implements Fault {
  override readonly name = "BoardFault";

  constructor(
    readonly code: FaultCode,
    message: string,
  ) {
    super(message);
  }
}

/** The value, or the named fault that stood in its way. */
export function attempt<T>(read: () => T): T | BoardFault {
  try {
    return read();
  } catch (error) {
    if (error instanceof BoardFault) return error;
    throw error;
  }
}
