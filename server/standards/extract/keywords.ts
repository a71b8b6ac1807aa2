import { stretchesOf } from "@/server/platform/collections";
import type { Modality } from "@/server/standards/document";
import { type Span, matchesOf } from "@/server/standards/text";

export interface Keyword extends Span {
  word: string;
  modality: Modality;
  negated: boolean;
  upperCase: boolean;
  /** Set on a "may" that has the force of a SHALL. */
  restriction?: "forbids" | "limits";
}

/**
 * Whether upper-case keywords are the only ones: `declared` by the BCP 14 paragraph, `implied` by
 * the document's habit, or not at all.
 */
export type Reservation = "declared" | "implied" | "none";

const UPPER = String.raw`(?:MUST|SHALL|SHOULD|MAY(?! \d))(?:\s+(?:NOT|not|NEVER|never)\b(?! only))?|(?:NOT\s+)?(?:REQUIRED|RECOMMENDED)|OPTIONAL`;
const LOWER = String.raw`(?:[Mm]ust|[Ss]hall|[Ss]hould|may|May(?= [a-z]))(?:\s+(?:not|NOT|never)\b(?! only))?|(?:is|are) (?:required(?= to\b|\.?$|\. )|(?:not )?recommended|optional|prohibited|forbidden)`;
const KEYWORD = new RegExp(
  String.raw`(?<![\p{L}\d]|[\p{L}\d][_-])(?:(${UPPER})|${LOWER})(?![\p{L}\d]|[_-][\p{L}\d])`,
  "gu",
);
/** Most text has no keyword, and this says so far sooner. */
const STEM = /must|shall|should|may|required|recommended|optional|prohibited|forbidden/i;
const BETWEEN_LISTED = /^["'”’`]?(?:,|,? and|,? or) ?["'“‘`]?$/;
const TALK_OF_WORDS = /\b(?:key ?words?|words?|terms?|verbs?|indicates?|denotes?|means?|interpreted)\b/i;
const STRENGTH: Record<Modality, number> = { MAY: 1, SHOULD: 2, SHALL: 3 };

/** Keywords of either case that the text uses, as opposed to those it only talks about. */
export function usedKeywords(text: string): Keyword[] {
  const all = allKeywords(text);
  if (all.length === 0) return all;
  const listed = listedKeywords(text, all);
  return all.filter((keyword) => !listed.has(keyword) && !isQuotedWord(text, keyword));
}

export function normativeKeywords(text: string, reservation: Reservation): Keyword[] {
  return usedKeywords(text).filter((keyword) => keyword.upperCase || reservation === "none");
}

export function reservationOf(texts: string[]): Reservation {
  const used = texts.flatMap(usedKeywords);
  const upper = used.filter((keyword) => keyword.upperCase).length;
  if (upper === 0) return "none";
  if (texts.some(declaresUpperCase)) return "declared";
  return upper >= used.filter((keyword) => !keyword.upperCase && isBinding(keyword)).length ? "implied" : "none";
}

/** "must" and "shall" are seldom casual, as "should" and a plain "may" often are. */
export function isBinding(keyword: Keyword): boolean {
  return /^(?:must|shall)/i.test(keyword.word) || keyword.restriction !== undefined;
}

export function isWeaker(a: Modality, b: Modality): boolean {
  return STRENGTH[a] < STRENGTH[b];
}

export function strongest(keywords: Keyword[]): Modality | null {
  return keywords.reduce<Modality | null>(
    (best, { modality }) => (!best || isWeaker(best, modality) ? modality : best),
    null,
  );
}

function allKeywords(text: string): Keyword[] {
  if (!STEM.test(text)) return [];
  return matchesOf(KEYWORD, text).map(({ 0: word, 1: upper, index }) => ({
    word,
    start: index,
    end: index + word.length,
    modality: modalityOf(word),
    negated: /\b(?:not|never|prohibited|forbidden)\b/i.test(word),
    upperCase: upper !== undefined,
  }));
}

function modalityOf(word: string): Modality {
  if (/^may|optional|not\s+required/i.test(word)) return "MAY";
  return /should|recommended/i.test(word) ? "SHOULD" : "SHALL";
}

/** Three or more in a row, as the BCP 14 paragraph lists them. */
function listedKeywords(text: string, keywords: Keyword[]): Set<Keyword> {
  const runs = stretchesOf(keywords, ({ start }, run) => BETWEEN_LISTED.test(text.slice(run.at(-1)?.end, start)));
  const lists = runs.filter((run) => run.length >= 3);
  return new Set(lists.length > 0 && (TALK_OF_WORDS.test(text) || /2119|BCP ?14/.test(text)) ? lists.flat() : []);
}

function isQuotedWord(text: string, { start, end }: Keyword): boolean {
  const quoted = /["'“‘]/.test(text.charAt(start - 1)) && /^[,.]?["'”’]/.test(text.slice(end, end + 2));
  return quoted && TALK_OF_WORDS.test(text.slice(Math.max(0, start - 80), end + 80));
}

function declaresUpperCase(text: string): boolean {
  if (
    !text.includes("SHOULD") ||
    /not appear in (?:all )?upper|regardless of (?:their )?case|lower[- ]?case as well/i.test(text)
  )
    return false;
  return [...listedKeywords(text, allKeywords(text))].some((keyword) => keyword.upperCase);
}
