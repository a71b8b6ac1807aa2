import { parseDiff, type HunkData } from "react-diff-view";

export interface FilePatch {
  path: string;
  kind: "added" | "deleted" | "modified";
  /** What the lines cannot show. */
  remark: string | null;
  hunks: HunkData[];
  insertions: number;
  deletions: number;
}

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** git quotes an unusual path as C would, with each byte beyond ASCII in octal. */
function unquote(path: string): string {
  if (!path.startsWith('"')) return path;
  return path.slice(1, -1).replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octal: string | undefined, letter: string) => {
    if (!octal) return ESCAPES[letter] ?? letter;
    return new TextDecoder().decode(Uint8Array.from(octal.split("\\").slice(1), (byte) => parseInt(byte, 8)));
  });
}

function remarkOn(header: string, hunks: readonly HunkData[]): string | null {
  const modes = /\nold mode (\d+)\nnew mode (\d+)/.exec(header);
  if (header.includes("\nGIT binary patch\n")) return "A binary file. The downloaded patch holds its content.";
  if (modes) return `Its mode changes from ${modes[1]} to ${modes[2]}.`;
  return hunks.length === 0 ? "An empty file." : null;
}

function filePatch(text: string): FilePatch {
  const [header = ""] = text.split("\n@@ ", 1);
  // A run's diff has no renames, so the line is one path twice. The library would cut it at a space.
  const paths = header.slice("diff --git ".length, header.indexOf("\n"));
  const hunks = parseDiff(text)[0]?.hunks ?? [];
  const count = (wanted: string): number =>
    hunks.flatMap(({ changes }) => changes).filter(({ type }) => type === wanted).length;
  return {
    path: unquote(paths.slice(0, (paths.length - 1) / 2)).slice("a/".length),
    kind: header.includes("\nnew file mode")
      ? "added"
      : header.includes("\ndeleted file mode")
        ? "deleted"
        : "modified",
    remark: remarkOn(header, hunks),
    hunks,
    insertions: count("insert"),
    deletions: count("delete"),
  };
}

export function splitDiff(diff: string): FilePatch[] {
  return diff
    .split(/(?<=\n)(?=diff --git )/)
    .filter(Boolean)
    .map(filePatch);
}
