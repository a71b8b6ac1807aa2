import type { Hunk } from "./parse-patch";

// git writes patches with LF where it checks files out with CRLF, and pasting a patch loses its CRs.

function hasCr(line: string): boolean {
  return line.endsWith("\r");
}

function withoutCr(line: string): string {
  return hasCr(line) ? line.slice(0, -1) : line;
}

function isOld(line: string): boolean {
  return line.startsWith(" ") || line.startsWith("-");
}

/** Where the file has these lines, line endings aside: as near to `stated` as can be. */
function locate(wanted: readonly string[], file: readonly string[], stated: number): number {
  const fits = (at: number): boolean => wanted.every((line, index) => line === file[at + index]?.replace(/\r$/, ""));
  for (let distance = 0; distance <= file.length; distance += 1) {
    const found = [stated + distance, stated - distance].find(fits);
    if (found !== undefined) return found;
  }
  return Math.min(stated, file.length - 1);
}

function fitHunk(hunk: Hunk, file: readonly string[], isMixed: boolean): Hunk {
  const old = hunk.lines.filter(isOld).map((line) => withoutCr(line.slice(1)));
  const start = isMixed ? locate(old, file, Math.max(0, hunk.start - 1)) : 0;
  // What follows the file's last line break has no ending to go by.
  const endingAt = (at: number): string => (hasCr(file[Math.min(at, file.length - 2)] ?? "") ? "\r" : "");
  const isEnded = (line: string, index: number): boolean =>
    ![line, hunk.lines[index + 1]].some((each) => each?.[0] === "\\");
  let seen = 0;
  const lines = hunk.lines.map((line, index) => {
    if (isOld(line)) seen += 1;
    return isEnded(line, index) ? withoutCr(line) + endingAt(start + Math.max(0, seen - 1)) : line;
  });
  // A hunk that was written for these very bytes means its line endings, even where it changes them.
  const telling = [...hunk.lines.entries()].filter(([index, line]) => isOld(line) && isEnded(line, index));
  return telling.length > 0 && telling.every(([index, line]) => lines[index] === line) ? hunk : { ...hunk, lines };
}

/** Gives each line of the hunks the ending that it has in `content`, and an added line that of the line before it. */
export function fitLineEndings(hunks: readonly Hunk[], content: string): Hunk[] {
  const file = content.split("\n");
  const endings = new Set(file.slice(0, -1).map(hasCr));
  return hunks.map((hunk) => (endings.size === 0 ? hunk : fitHunk(hunk, file, endings.size > 1)));
}
