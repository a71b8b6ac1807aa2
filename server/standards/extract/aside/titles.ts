import type { Part } from "../outline";

export interface Matter {
  reason: string;
  /** Whether a "shall" there is set aside too. If not, only a passing "may" or "should" is. */
  isWhole: boolean;
}

export const REASONS = {
  foreword: "foreword or acknowledgements",
  legal: "licence or legal notice",
  address: "address or contact details",
  history: "change history",
  contents: "contents or index",
  keywords: "explains the keywords",
  background: "definition, reference or summary",
} as const;

const whole = (source: string): RegExp => new RegExp(`^(?:${source})[.:]?$`, "i");
const LEGAL_WORD = String.raw`(?:(?:full |important |legal |document |open )?(?:copyrights?|notices?|disclaimers?|licen[cs](?:es?|ing)|patents?|trademarks?|warranty|liability|IPR|intellectual property(?: rights)?|terms of use|legal)(?: (?:notices?|notification|statements?|agreement|information|disclaimer|policy))?)`;

/** Each matches a whole title, so "Licence key format" and "History buffer" are none of them. */
const TITLES: [string, RegExp][] = [
  [
    REASONS.foreword,
    whole("(?:\\w+ )?foreword|preface|acknowledge?ments?|contributors|participants|status of this \\w+"),
  ],
  [REASONS.legal, whole(`${LEGAL_WORD}(?:(?:,| and| &|, and) ${LEGAL_WORD}){0,3}`)],
  [REASONS.address, whole("(?:author|editor)(?:['’]s|s['’]?)? address(?:es)?|contact (?:us|information)|feedback")],
  [
    REASONS.history,
    whole(
      "(?:document )?(?:(?:change|revision|version|release|document) ?)?history|(?:change|revision) ?(?:log|record)|(?:list|summary|record|history) of (?:changes|revisions)|changes (?:since|from|to|in) (?:the previous \\w+|(?:release|version|revision|draft|rfc|v)[ -]?\\d.{0,20})",
    ),
  ],
  [REASONS.contents, whole("(?:table of )?contents(?: page)?|(?:list|table) of (?:figures|tables)|index")],
];
/** These define and point elsewhere, but now and then they hold a real "shall". */
const BACKGROUND = whole(
  "abstract|bibliography|(?:normative )?references|(?:(?:terms|definitions|glossary|acronyms|abbreviations|abbreviated terms|symbols|terminology)(?:,? and |, | of | )?){1,4}",
);
const KEYWORDS = whole(
  "modal verbs? terminology|document terminology|key ?words|verbal forms.*|(?:requirements?|normative|conformance) (?:language|notation|terminology)|word usage",
);
/** More than this in such a section shows that the heading after it was missed. */
const MOST_SHALLS = 8;

function titleOf({ section }: Part): string {
  return section.title.replace(/^\(informative\):? ?/i, "");
}

function reasonOf(part: Part): string | undefined {
  return TITLES.find(([, pattern]) => pattern.test(titleOf(part)))?.[0];
}

function shallsIn({ units }: Part): number {
  return units.filter(({ passage }) => /\b(?:shall|must)\b/i.test(passage.text)).length;
}

/** The first and last of the numbered sections, in a document that keeps its requirements in such sections. */
export function bodyOf(parts: readonly Part[]): { first: number; last: number } {
  const inBody = ({ numbered, isAppendix }: Part): boolean => numbered && !isAppendix;
  const [first, last] = [parts.findIndex(inBody), parts.findLastIndex(inBody)];
  const stating = (some: Part[]): number => some.filter((part) => shallsIn(part) > 0 && !reasonOf(part)).length;
  const outside = stating(parts.filter((part, at) => (at < first || at > last) && !part.isAppendix));
  if (first < 0 || stating(parts.slice(first, last + 1)) < outside) return { first: 0, last: parts.length };
  // A cover page may have a line that passes for section 1.
  const scope = parts.findIndex(({ section }) => /^1(?:_\d)?$/.test(section.number) && /^scope$/i.test(section.title));
  return { first: Math.max(first, scope), last };
}

/** What each section's title says that it holds. A protocol may well have a "4.2 History", so its place counts too. */
export function matterOf(parts: readonly Part[], { first, last }: ReturnType<typeof bodyOf>): Map<Part, Matter> {
  const byNumber = new Map(parts.map((part) => [part.section.number, part]));
  const found = new Map<Part, Matter>();
  parts.forEach((part, at) => {
    const [title, reason] = [titleOf(part), reasonOf(part)];
    if (reason) {
      const isTop = !byNumber.get(part.section.parent ?? "")?.numbered || /^[A-Z]$/.test(part.section.number);
      const isApart = at < first || at > last || /foreword|preface|^status of|address/i.test(title);
      // A log of changes quotes the requirements that changed, however many.
      const isShort = (reason === REASONS.history && at > last) || shallsIn(part) <= MOST_SHALLS;
      found.set(part, { reason, isWhole: isTop && isApart && isShort && reason !== REASONS.contents });
    } else if (KEYWORDS.test(title)) found.set(part, { reason: REASONS.keywords, isWhole: false });
    else if (BACKGROUND.test(title) || (at < first && /^introduction$/i.test(title)))
      found.set(part, { reason: REASONS.background, isWhole: false });
  });
  return found;
}
