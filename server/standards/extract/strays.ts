import { listSome, plural } from "@/server/platform/words";
import type { LooseKeyword, Passage, Provision, Section, StandardDocument } from "@/server/standards/document";
import type { Edition } from "@/server/standards/edition";
import { squeeze } from "@/server/standards/text";
import { keywordsUnder } from "./force";
import { type Keyword, type Reservation, isBinding, isWeaker } from "./keywords";
import { sentencesOf } from "./sentences";

const CONTEXT_LENGTH = 80;

/** A keyword that no provision accounts for. */
export interface PlacedKeyword extends Keyword {
  loose: LooseKeyword;
  passage: Passage;
  sentence: string;
}

/** Reads the passages afresh, so that a fault anywhere in extraction shows here as a keyword left over. */
export function keywordsLeftIn(
  sections: readonly Section[],
  provisions: readonly Provision[],
  edition: Edition,
): PlacedKeyword[] {
  const byId = new Map(provisions.map((provision) => [provision.instanceId, provision]));
  return sections.flatMap(({ number, passages }) =>
    passages.flatMap((passage) => {
      const { text } = passage;
      const keywords = unaccounted(passage, keywordsUnder(edition, text), byId);
      const sentences = keywords.length > 0 ? sentencesOf(text) : [];
      let at = 0;
      return keywords.map((keyword) => {
        while ((sentences[at]?.end ?? Infinity) <= keyword.start) at += 1;
        const loose = { section: number, keyword: squeeze(keyword.word), context: contextOf(text, keyword) };
        return { ...keyword, loose, passage, sentence: text.slice(sentences[at]?.start, sentences[at]?.end) };
      });
    }),
  );
}

/** If it is no stray, the BCP 14 paragraph denies it force. */
export type ListedKeyword = PlacedKeyword & { isStray: boolean };

/** Those that may be a missed requirement, given how the document spells its keywords. */
export function worthListing(
  keywords: PlacedKeyword[],
  sections: Section[],
  reservation: Reservation,
): ListedKeyword[] {
  const notices = new Set(sections.filter(({ title }) => /copyright/i.test(title)).map(({ number }) => number));
  return keywords.flatMap((keyword) => {
    const { kind } = keyword.passage;
    const isStray = keyword.upperCase || reservation !== "declared";
    const isListed = isStray
      ? keyword.upperCase || isBinding(keyword) || (reservation === "none" && (kind === "paragraph" || kind === "item"))
      : isBinding(keyword) && kind !== "code" && !notices.has(keyword.loose.section);
    return isListed ? [{ ...keyword, isStray }] : [];
  });
}

export function looseKeywordsOf(
  keywords: ListedKeyword[],
  warnings: string[],
): Pick<StandardDocument, "strayKeywords" | "lowerCaseKeywords"> {
  const strayKeywords = keywords.flatMap(({ loose, isStray }) => (isStray ? loose : []));
  const lowerCaseKeywords = keywords.flatMap(({ loose, isStray }) => (isStray ? [] : loose));
  if (lowerCaseKeywords.length > 0) {
    warnings.push(
      `The document reserves upper-case keywords, so ${plural(lowerCaseKeywords.length, "use")} of lower-case "must", "shall" or "may not" gave no provision (section ${listSome([...new Set(lowerCaseKeywords.map(({ section }) => section))], 12)}).`,
    );
  }
  return { strayKeywords, ...(lowerCaseKeywords.length > 0 && { lowerCaseKeywords }) };
}

/** The whole words around a keyword. */
function contextOf(text: string, { start, end }: Keyword): string {
  const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  const after = text.slice(end, end + CONTEXT_LENGTH);
  return squeeze(
    (start > CONTEXT_LENGTH ? before.replace(/^\S*/, "") : before) +
      text.slice(start, end) +
      (end + CONTEXT_LENGTH < text.length ? after.replace(/\S*$/, "") : after),
  );
}

function unaccounted({ marks }: Passage, keywords: Keyword[], byId: Map<string, Provision>): Keyword[] {
  const waiting = marks.toSorted((a, b) => b.start - a.start);
  let open: Passage["marks"] = [];
  return keywords.filter((keyword) => {
    for (let mark = waiting.at(-1); mark && mark.start <= keyword.start; mark = waiting.at(-1)) {
      open.push(mark);
      waiting.pop();
    }
    open = open.filter((mark) => mark.end > keyword.start);
    return !open.some((mark) => accountsFor(byId.get(mark.instanceId), keyword));
  });
}

/** A numbered label settles its statement's force. A bare "Note:" that says MUST is for a person to settle. */
function accountsFor(provision: Provision | undefined, keyword: Keyword): boolean {
  if (!provision) return false;
  if (provision.printedLabel) return true;
  if (provision.modality === null) return !keyword.upperCase || keyword.modality !== "SHALL";
  return !isWeaker(provision.modality, keyword.modality);
}
