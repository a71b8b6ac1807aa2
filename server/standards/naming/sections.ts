import { appendixNumber } from "@/server/standards/section-numbers";
import { matchAt } from "@/server/standards/text";
import type { NameIndex } from "./name-index";
import { ascending } from "./number-order";
import { keyOfTarget, type Phrase, type Target, provisionTarget, sectionTarget, separatorAt } from "./phrase";
import { sectionsTitled } from "./titles";

const WORD =
  /(?:(?:sub-?)?(?:section|clause)s?|chapters?|paragraphs?|appendix|appendices|annex(?:es)?|(?:sect?s?|ch|chap)\.?)(?!\p{L})[ :#-]{0,3}|§§? {0,3}/iuy;
const NUMBER =
  /(?:[A-Za-z]?\d{1,4}|[A-Za-z](?=\.\d))(?:\.\d{1,4}){0,9}(?:\.?[a-z]|_\d+)?(?![\p{L}\d]|\.\d)|(?:[IVX]{2,4}|[A-Z])(?![\p{L}\d'])/uy;
const LOWER_CASE_LETTER = /[a-z](?![\p{L}\d'])/uy;
const QUOTED = /["“'‘`]([^"“”`]{1,200}?)["”'’`](?!\p{L})/uy;
const HYPHENATED = /[\w.]{1,40}-\d{1,9}(?!\w|\.\d)/y;
const AFTER_TITLE = / (?:section|chapter|clause|appendix)\b(?! \d)/iy;

/** "sections 5.1-5.3", "§5.5", "Annex B", `section "Title"`, "the Title section". */
export function sectionsAt(text: string, at: number, index: NameIndex): Phrase | null {
  const word = matchAt(WORD, text, at)?.[0];
  if (word === undefined) return titleBeforeWord(text, at, index);
  const from = at + word.length;
  const numbered = sectionListAt(text, from, index, word);
  if (numbered) return numbered;

  const quoted = matchAt(QUOTED, text, from);
  if (!quoted) {
    const titled = index.titles.longestAt(text, from, () => true);
    return (
      titled &&
      byTitle(
        titled.values.map(({ number }) => sectionTarget(number)),
        titled.end,
      )
    );
  }
  const targets: Target[] = [];
  let [end, titles] = [from, 0];
  for (let title: RegExpExecArray | null = quoted; title;) {
    for (const target of titled(title[1] ?? "", index)) targets.push(target);
    [end, titles] = [title.index + title[0].length, titles + 1];
    const separator = separatorAt(text, end);
    title = separator && matchAt(QUOTED, text, separator.end);
    if (title && !isPlural(word) && index.titles.get(title[1] ?? "").length === 0) break;
  }
  return byTitle(targets, end, titles);
}

export function byTitle(targets: Target[], end: number, titles: number = 1): Phrase {
  return { targets, end, isAmbiguous: new Set(targets.map(keyOfTarget)).size > titles };
}

/** Section numbers in a list or a range. `word` is what introduced them. */
export function sectionListAt(text: string, at: number, index: NameIndex, word: string): Phrase | null {
  const { standard } = index;
  const isAppendix = /^a/i.test(word);
  const numberAt = (offset: number): string | undefined =>
    (matchAt(NUMBER, text, offset) ?? (isAppendix ? matchAt(LOWER_CASE_LETTER, text, offset) : null))?.[0];
  const resolve = (printed: string): string =>
    ((isAppendix ? standard.section(appendixNumber(printed)) : undefined) ?? standard.section(printed))?.number ??
    printed;

  const hyphenated = matchAt(HYPHENATED, text, at)?.[0] ?? "";
  const labels = hyphenated.includes(".") && !isPlural(word) ? index.byNumber.get(hyphenated.toLowerCase()) : undefined;
  if (labels) return { targets: labels.map(provisionTarget), end: at + hyphenated.length };

  const first = numberAt(at);
  if (first === undefined || (/^[AI]$/.test(first) && !isAppendix && !standard.section(first))) return null;
  let previous = resolve(first);
  let end = at + first.length;
  const targets = [sectionTarget(previous)];
  for (let separator = separatorAt(text, end); separator; separator = separatorAt(text, end)) {
    const printed = numberAt(separator.end);
    if (printed === undefined) break;
    const isTight = separator.end === end + 1 && separator.isRange;
    if (
      !separator.isRange &&
      index.byNumber.has(matchAt(HYPHENATED, text, separator.end)?.[0] ?? "-") &&
      !isPlural(word)
    )
      break;
    const next = resolve(isTight && /^\d+$/.test(printed) ? previous.replace(/[^.]+$/, printed) : printed);
    const alike = previous.includes(".") === next.includes(".");
    // In "raise the limit of section 5.5 to 126", 126 is no section.
    const plausible = standard.section(next) ? alike || !separator.isRange : alike && next.includes(".");
    if (!plausible && !isPlural(word) && !isTight) break;
    if (/^[A-Za-z]$/.test(printed) && (!/^[A-Za-z]/.test(previous) || printed === "a")) break;
    if (separator.isRange) for (const number of between(previous, next, index)) targets.push(sectionTarget(number));
    targets.push(sectionTarget(next));
    previous = next;
    end = separator.end + printed.length;
  }
  return { targets, end };
}

function isPlural(word: string): boolean {
  return /s\b|§§/i.test(word);
}

function titled(title: string, index: NameIndex): Target[] {
  const sections = sectionsTitled(title, index.standard);
  return sections.length > 0 ? sections.map(({ number }) => sectionTarget(number)) : [sectionTarget(title)];
}

function titleBeforeWord(text: string, at: number, index: NameIndex): Phrase | null {
  const quoted = matchAt(QUOTED, text, at);
  const found = index.titles.longestAt(text, at, (end) => matchAt(AFTER_TITLE, text, end) !== null);
  const end = quoted ? at + quoted[0].length : (found?.end ?? at);
  const word = matchAt(AFTER_TITLE, text, end)?.[0];
  if (word === undefined || end === at) return null;
  return byTitle(titled(quoted?.[1] ?? text.slice(at, end), index), end + word.length);
}

/** The outermost sections that lie between two others. */
function between(from: string, to: string, index: NameIndex): string[] {
  const [low, high] = ascending(from, to);
  const covered = new Set([low]);
  const found: string[] = [];
  for (const { number, parent, passages } of index.sectionsBetween(low, high)) {
    // A section that holds the far end reaches past it, and is named only for provisions of its own.
    if (high.startsWith(`${number}.`) && passages.every(({ marks }) => marks.length === 0)) continue;
    if (parent === null || !covered.has(parent)) found.push(number);
    covered.add(number);
  }
  return found;
}
