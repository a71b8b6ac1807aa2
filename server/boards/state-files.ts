/** A board's own state. It changes with every move, so as source it would make each verdict stale at once. */
export const BOARD_STATE = [
  ".worktrees/*",
  ".kittify/runtime/*",
  "kitty-specs/*/status.events.jsonl",
  "kitty-specs/*/status.json",
];

const PATTERN = new RegExp(
  `^(?:${BOARD_STATE.map((glob) => glob.replaceAll(".", "\\.").replace("*", ".+")).join("|")})$`,
);

export function isBoardState(path: string): boolean {
  return PATTERN.test(path);
}

/** The plans of a mission, which every lane carries a stale copy of, or leaves out. */
export function isPlanning(path: string): boolean {
  return /^(kitty-specs|\.kittify)\//.test(path);
}

/** Those of the plans that a move, a rejection or an acceptance rewrites. A review holds good through such edits. */
export function isBookkeeping(path: string): boolean {
  return /^(\.kittify\/|kitty-specs\/[^/]+\/(tasks\/|(tasks\.md|meta\.json|acceptance-matrix\.json)$))/.test(path);
}
