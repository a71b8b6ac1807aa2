import { PUBLISHERS } from "@/server/standards/label-shapes";
import type { Standard } from "@/server/standards/standard";
import { matchAt, wordsOf } from "@/server/standards/text";

const OTHER_DOCUMENT = new RegExp(
  String.raw`(?<![\w\])])\[(?:[A-Z][\w./-]{1,40}|RFC \d{1,5}|\d{1,3})\]|(?:${PUBLISHERS}|rfc)(?:/[A-Z]{2,5})?[ -]?\d{1,6}(?:[.:-]\d{1,4}){0,3}\b`,
  "y",
);
const MAX_NAME_LENGTH = 200;
const SPELT_LETTERS = 12;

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

const ownNames = new WeakMap<Standard, { spellings: string[]; pattern: RegExp }>();

/** The pattern is dear to compile and to try at every word, so the letters are compared first. */
function ownNameAt(text: string, at: number, standard: Standard): string | undefined {
  let own = ownNames.get(standard);
  if (!own) {
    const { id, document } = standard;
    const names = [id, document.designation, document.title, document.title.replace(/^the /i, "")];
    own = { spellings: names.map((name) => wordsOf(name ?? "").join("")), pattern: namePattern(names, "y") };
    ownNames.set(standard, own);
  }
  const initial = text.charAt(at).toLowerCase().charAt(0);
  const isSpelt = (name: string): boolean =>
    name[0] === initial &&
    text
      .slice(at, at + 4 * Math.min(name.length, SPELT_LETTERS))
      .toLowerCase()
      .replace(/[-\s_.:/,()]/g, "")
      .startsWith(name.slice(0, SPELT_LETTERS));
  return own.spellings.some(isSpelt) ? matchAt(own.pattern, text, at)?.[0] : undefined;
}

/** A document named at this offset. The standard's own name takes in a revision that follows it. */
export function documentAt(text: string, at: number, standard: Standard): { isOwn: boolean; end: number } | null {
  const { revision } = standard;
  const bracket = text[at] === "[" ? 1 : 0;
  const own = ownNameAt(text, at + bracket, standard);
  if (own !== undefined && (!bracket || text[at + 1 + own.length] === "]")) {
    const end = at + own.length + 2 * bracket;
    const next = matchAt(/ (?:v|rev(?:ision|\.)? |version )?(\d[\w.-]{0,20}\w|\d)/iy, text, end);
    const release = (version: string): string => version.replace(/^v|(?:\.0)+$/gi, "");
    return { isOwn: true, end: next && release(next[1] ?? "") === release(revision) ? end + next[0].length : end };
  }
  const other = matchAt(OTHER_DOCUMENT, text, at)?.[0];
  return other === undefined ? null : { isOwn: false, end: at + other.length };
}
