import { escapeRegExp } from "@/server/platform/escape-regexp";

const MOST_MATCHES = 5000;

export interface Match {
  start: number;
  end: number;
}

/** Plain text, in either case. ":120" stands for line 120. */
export function findText(text: string, wanted: string): Match[] {
  if (wanted === "") return [];
  const lineNumber = /^:([1-9]\d*)$/.exec(wanted)?.[1];
  if (lineNumber) {
    const lines = text.split("\n", Number(lineNumber));
    const end = lines.join("\n").length;
    return lines.length < Number(lineNumber) ? [] : [{ start: end - (lines.at(-1)?.length ?? 0), end }];
  }
  const matches: Match[] = [];
  for (const { index, 0: found } of text.matchAll(new RegExp(escapeRegExp(wanted), "gi")))
    if (matches.push({ start: index, end: index + found.length }) === MOST_MATCHES) break;
  return matches;
}

/** `line` counts from 0, and `before` is what precedes the offset on it. */
export function placeIn(text: string, offset: number): { line: number; before: string } {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length - 1, before: lines.at(-1) ?? "" };
}
