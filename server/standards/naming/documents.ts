import { PUBLISHERS } from "@/server/standards/label-shapes";
import type { Standard } from "@/server/standards/standard";
import { matchAt, wordsOf } from "@/server/standards/text";

const OTHER_DOCUMENT = new RegExp(
  String.raw`(?<![\w\])])\[(?:[A-Z][\w./-]{1,40}|RFC \d{1,5}|\d{1,3})\]|(?:${PUBLISHERS}|rfc)(?:/[A-Z]{2,5})?[ -]?\d{1,6}(?:[.:-]\d{1,4}){0,3}\b`,
  "y",
);
const MAX_NAME_LENGTH = 200;

/** Matches any of the names, whatever their case, spaces and hyphens, but not inside a path, file name or label. */
function namePattern(names: (string | undefined)[], flags: string): RegExp {
  const spellings = names
    .map((name) => [...wordsOf(name ?? "").join("")])
    .filter((letters) => letters.length > 0 && letters.length <= MAX_NAME_LENGTH)
    .sort((a, b) => b.length - a.length)
    .map((letters) => letters.join(String.raw`[-\s_.:/,()]{0,3}`));
  return new RegExp(
    String.raw`(?<![\p{L}\d_]|\w[/.-])(?:${spellings.join("|") || "(?!)"})(?![\p{L}\d_]|[./]\w|-\d)`,
    `iu${flags}`,
  );
}

export function ownNamePattern({ id, document }: Standard): RegExp {
  return namePattern([id, document.designation], "");
}

const ownNames = new WeakMap<Standard, RegExp>();

/** A document named at this offset. The standard's own name takes in a revision that follows it. */
export function documentAt(text: string, at: number, standard: Standard): { isOwn: boolean; end: number } | null {
  const { id, revision, document } = standard;
  const pattern =
    ownNames.get(standard) ??
    namePattern([id, document.designation, document.title, document.title.replace(/^the /i, "")], "y");
  ownNames.set(standard, pattern);

  const bracket = text[at] === "[" ? 1 : 0;
  const own = matchAt(pattern, text, at + bracket)?.[0];
  if (own !== undefined && (!bracket || text[at + 1 + own.length] === "]")) {
    const end = at + own.length + 2 * bracket;
    const next = matchAt(/ (?:v|rev(?:ision|\.)? |version )?(\d[\w.-]{0,20}\w|\d)/iy, text, end);
    const release = (version: string): string => version.replace(/^v|(?:\.0)+$/gi, "");
    return { isOwn: true, end: next && release(next[1] ?? "") === release(revision) ? end + next[0].length : end };
  }
  const other = matchAt(OTHER_DOCUMENT, text, at)?.[0];
  return other === undefined ? null : { isOwn: false, end: at + other.length };
}
