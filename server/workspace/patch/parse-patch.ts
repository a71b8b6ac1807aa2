import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { decodeText } from "@/server/platform/decode";

// A patch is held as Latin-1, which keeps every byte as it is. Its lines lack their "\n", and keep a "\r" before it.

export interface Hunk {
  heading: string;
  /** Where the old side begins, counted from 1. */
  start: number;
  lines: string[];
}

/** The `---` and `+++` lines of one file, and its hunks. */
export interface TextDiff {
  /** Whether a `diff --git` line introduces it. */
  isGit: boolean;
  oldLine: string;
  newLine: string;
  hunks: Hunk[];
}

/** Anything else, such as a mail's headers or a binary diff, is a line for git to read. */
export type PatchPart = TextDiff | string;

const HEADING = /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/;

/** Undoes what an editor or a Windows shell does to a saved patch. */
function asWritten(patch: Uint8Array): string {
  const text = Buffer.from(getBOMEncoding(patch) ? decodeText(patch, "The patch") : patch).toString("latin1");
  const converted = /^(diff --git .*|@@ -[\d,]+ \+[\d,]+ @@)\r\n/m.test(text) || /^\+\+\+ .*\r\n@@ /m.test(text);
  return (converted ? text.replaceAll("\r\n", "\n") : text).replace(/\n$/, "");
}

/** Its heading says how long a hunk is, so a removed line that begins with "--" is not taken for a header. */
function hunkAt(lines: readonly string[], at: number): Hunk | null {
  const heading = lines[at] ?? "";
  const counts = HEADING.exec(heading);
  if (!counts) return null;
  let [oldLeft, newLeft, end] = [Number(counts[2] ?? 1), Number(counts[3] ?? 1), at + 1];
  for (; end < lines.length && (oldLeft > 0 || newLeft > 0 || lines[end]?.startsWith("\\")); end += 1) {
    const sign = lines[end]?.[0];
    if (sign !== "+" && sign !== "\\") oldLeft -= 1;
    if (sign !== "-" && sign !== "\\") newLeft -= 1;
  }
  // Editors trim the space that marks an empty line of context.
  const body = lines.slice(at + 1, end).map((line) => (/^\r?$/.test(line) ? ` ${line}` : line));
  return { heading, start: Number(counts[1]), lines: body };
}

export function parsePatch(patch: Uint8Array): PatchPart[] {
  const lines = asWritten(patch).split("\n");
  const parts: PatchPart[] = [];
  let isGit = false;
  for (let at = 0; at < lines.length;) {
    const [oldLine = "", newLine = "", next = ""] = lines.slice(at, at + 3);
    if (!oldLine.startsWith("--- ") || !newLine.startsWith("+++ ") || !HEADING.test(next)) {
      isGit ||= oldLine.startsWith("diff --git ");
      parts.push(oldLine);
      at += 1;
      continue;
    }
    const hunks: Hunk[] = [];
    at += 2;
    for (let hunk; (hunk = hunkAt(lines, at)); at += hunk.lines.length + 1) hunks.push(hunk);
    parts.push({ isGit, oldLine, newLine, hunks });
    isGit = false;
  }
  return parts;
}

export function formatPatch(parts: readonly PatchPart[]): Buffer {
  const lines = parts.flatMap((part) =>
    typeof part === "string"
      ? part
      : [part.oldLine, part.newLine, ...part.hunks.flatMap(({ heading, lines }) => [heading, ...lines])],
  );
  return Buffer.from(`${lines.join("\n")}\n`, "latin1");
}

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };
const QUOTED = /^"((?:[^"\\]|\\.)*)"/;

/** The name on a `---` or `+++` line, and the date after it. The name is null for `/dev/null`. */
export function nameOn(line: string): { name: string | null; date: string } {
  const text = line.slice(4);
  const quoted = QUOTED.exec(text);
  // A terminal turns the tab before the date into spaces.
  const written = quoted?.[0] ?? text.replace(/(\t| +\d{4}-\d\d-\d\d \d\d:).*| +$/, "");
  const bytes =
    quoted?.[1]?.replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    ) ?? written;
  const name = Buffer.from(bytes, "latin1").toString();
  return { name: name === "/dev/null" ? null : name, date: text.slice(written.length).trim() };
}

/** The same line, naming `path`. Its date stays, since `diff -N` marks a missing file by the year 1970. */
export function withName(line: string, path: string): string {
  const { name, date } = nameOn(line);
  if (name === null) return line;
  const escaped = Buffer.from(path)
    .toString("latin1")
    .replace(/[^ !#-[\]-~]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return `${line.slice(0, 4)}"${escaped}"\t${date}`;
}
