import { createPatch } from "diff";

export interface DiffLine {
  kind: "kept" | "removed" | "added" | "gap";
  /** In the file before the edit. An added line has none. */
  number: number | null;
  text: string;
  /** The stretch of `text` that differs from the line that it replaces, or that replaces it. */
  changed?: [start: number, end: number];
}

const KINDS: Partial<Record<string, DiffLine["kind"]>> = { " ": "kept", "-": "removed", "+": "added" };

function markChange(removed: DiffLine, added: DiffLine): void {
  const [before, after] = [[...removed.text], [...added.text]];
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  const [head, tail] = [before.slice(0, start).join(""), before.slice(before.length - end).join("")];
  for (const line of [removed, added]) line.changed = [head.length, line.text.length - tail.length];
}

/** The lines of a unified diff of one file. */
export function linesOfDiff(diff: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let next: number | null = null;
  for (const line of diff.split(/\r?\n/)) {
    const [hunkStart, kind] = [/^@@ -(\d+)/.exec(line)?.[1], KINDS[line.charAt(0)]];
    if (hunkStart) {
      if (next !== null) lines.push({ kind: "gap", number: null, text: "" });
      next = Number(hunkStart);
    } else if (kind && next !== null)
      lines.push({ kind, number: kind === "added" ? null : next++, text: line.slice(1) });
  }
  // A counterexample is often one character, which is easy to miss in a long line.
  lines.forEach((line, at) => {
    const [above, below, after] = [lines[at - 1], lines[at + 1], lines[at + 2]];
    const isOneForOne = above?.kind !== "removed" && after?.kind !== "added";
    if (line.kind === "removed" && below?.kind === "added" && isOneForOne) markChange(line, below);
  });
  return lines;
}

export function linesBetween(before: string, after: string): DiffLine[] {
  return linesOfDiff(createPatch("", before, after, undefined, undefined, { context: 3 }));
}
