import type { Counterexample } from "../config/config";

// Between a file as a person edited it, and the `find` and `replace` that are stored. The browser uses this too.

export type Replacement = Pick<Counterexample, "find" | "replace">;

export function withLineFeeds(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

/** Each keeps its line feed. */
function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Occurrences that overlap count as two. */
function occursOnce(part: string, text: string): boolean {
  const first = text.indexOf(part);
  return part !== "" && first >= 0 && !text.includes(part, first + 1);
}

/** Lines `start` to `oldEnd` became lines `start` to `newEnd`. They count from 0, and the ends are left out. */
export interface ChangedLines {
  start: number;
  oldEnd: number;
  newEnd: number;
}

export function changedLines(original: string, edited: string): ChangedLines {
  const [before, after] = [linesOf(original), linesOf(edited)];
  let [start, oldEnd, newEnd] = [0, before.length, after.length];
  while (start < Math.min(oldEnd, newEnd) && before[start] === after[start]) start++;
  while (start < Math.min(oldEnd, newEnd) && before[oldEnd - 1] === after[newEnd - 1])
    [oldEnd, newEnd] = [oldEnd - 1, newEnd - 1];
  return { start, oldEnd, newEnd };
}

/** The fewest whole lines that hold the change and occur once. Null where nothing changed, or the file was empty. */
export function deriveEdit(original: string, edited: string): Replacement | null {
  if (original === edited || original === "") return null;
  const lines = linesOf(original);
  const { start, oldEnd, newEnd } = changedLines(original, edited);
  const between = (from: number, to: number): string => lines.slice(from, to).join("");
  const isUnique = (from: number, to: number): boolean => occursOnce(between(from, to), original);

  // What occurs once still does with more lines around it, so each line taken in above can only spare lines below.
  let to = oldEnd;
  while (to < lines.length && !isUnique(start, to)) to++;
  let best = { from: 0, to: lines.length };
  for (let from = start; from >= 0 && oldEnd - from < best.to - best.from; from--) {
    while (to > oldEnd && isUnique(from, to - 1)) to--;
    if (to - from < best.to - best.from && isUnique(from, to)) best = { from, to };
  }
  const changed = linesOf(edited).slice(start, newEnd).join("");
  return { find: between(best.from, best.to), replace: between(best.from, start) + changed + between(oldEnd, best.to) };
}

/** Null where `find` does not occur exactly once. */
export function editedText(original: string, edit: Replacement): string | null {
  const find = withLineFeeds(edit.find);
  return occursOnce(find, original) ? original.replace(find, () => withLineFeeds(edit.replace)) : null;
}
