import { REDACTED, replaceSpans, secretFinder, type Span } from "@/server/platform/secrets";
import { binaryPatchContents } from "./binary-patch";

const KEY_BEGINS = /-----BEGIN [A-Z ]*PRIVATE KEY/;
const KEY_ENDS = /-----END [A-Z ]*PRIVATE KEY/;
/** A full line of a key, with any quotes or indentation around it. */
const KEY_LINE = /^\W*(?=\S*[a-z])(?=\S*[A-Z])[A-Za-z\d+/]{60,76}(?:\\r)?(?:\\n)?\W*$/;
/** Its last line can be of any length. */
const LAST_KEY_LINE = /^\W*[A-Za-z\d+/]{2,76}={0,2}(?:\\r)?(?:\\n)?\W*$/;
/** git heads a hunk with the last line above it that starts with a letter, which may be a key's. */
const KEY_HEADING = /^(@@ [^@]* @@ )(?=\S*[a-z])(?=\S*[A-Z])(?=\S*[\d+/=])[A-Za-z\d+/]{16,}={0,2}$/;

type Find = (text: string) => Span[];

/** The lines of a private key that a hunk shows without its beginning, or without its end. */
function keyLines(lines: readonly string[]): number[] {
  const fits = (shape: RegExp, at: number): boolean => {
    const line = lines[at] ?? "";
    return line.length < 200 && shape.test(line);
  };
  if (lines.length > 2 && lines.every((_, at) => fits(at < lines.length - 1 ? KEY_LINE : LAST_KEY_LINE, at)))
    return [...lines.keys()];
  const found: number[] = [];
  lines.forEach((line, at) => {
    if (KEY_BEGINS.test(line)) for (let next = at + 1; fits(KEY_LINE, next); next++) found.push(next);
    if (KEY_ENDS.test(line))
      for (let back = at - 1; fits(back === at - 1 ? LAST_KEY_LINE : KEY_LINE, back); back--) found.push(back);
  });
  return found;
}

/** Blanks what a secret covers of each line, and keeps the lines. */
function blankLines(lines: readonly string[], find: Find): string[] {
  const text = lines.join("\n");
  const result = replaceSpans(text, find(text), (secret) => secret.replace(/[^\r\n]+/g, REDACTED)).split("\n");
  for (const place of keyLines(lines)) result[place] = REDACTED;
  return result;
}

/** Each side is read as the file has it, so that a secret of several lines is found whatever stands before them. */
function blankHunk(hunk: string, find: Find): string {
  const [heading = "", ...lines] = hunk.split("\n");
  const result = [...lines];
  for (const side of ["-", "+"]) {
    const places = [...lines.keys()].filter((at) => [side, " "].includes(lines[at]?.[0] ?? ""));
    const content = places.map((at) => lines[at]?.slice(1) ?? "");
    blankLines(content, find).forEach((text, index) => {
      const at = places[index] ?? 0;
      if (text !== content[index]) result[at] = `${lines[at]?.[0]}${text}`;
    });
  }
  return [...blankLines([heading.replace(KEY_HEADING, `$1${REDACTED}`)], find), ...result].join("\n");
}

/** Compressed data cannot be blanked in place, so it goes whole. So does what cannot be read. */
function blankBinary(patch: string, find: Find): string {
  // Without its NULs, UTF-16 reads as ASCII.
  const hasSecret = (text: string): boolean => find(text).length > 0 || find(text.replaceAll("\0", "")).length > 0;
  const isClean = binaryPatchContents(patch)?.every((bytes) => !hasSecret(bytes.toString("latin1")));
  return isClean ? patch : `GIT binary patch ${REDACTED}\n`;
}

/** A diff of git's with its known secrets blanked, and every other byte as it was. Null where it has none. */
export function blankDiff(diff: Buffer): Buffer | null {
  const find = secretFinder("latin1");
  const text = diff.toString("latin1");
  const blanked = text
    .split(/(?<=\n)(?=diff --git |@@ |GIT binary patch\n)/)
    .map((part) => {
      if (part.startsWith("@@ ")) return blankHunk(part, find);
      return part.startsWith("GIT ") ? blankBinary(part, find) : blankLines(part.split("\n"), find).join("\n");
    })
    .join("");
  return blanked === text ? null : Buffer.from(blanked, "latin1");
}
