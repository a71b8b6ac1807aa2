import { listSome, plural } from "@/server/platform/words";
import type { LooseKeyword, Passage, Provision, Section, StandardDocument } from "@/server/standards/document";
import { squeeze } from "@/server/standards/text";
import { type Rules, keywordsUnder } from "./force";
import { type Keyword, isBinding, isWeaker } from "./keywords";

const CONTEXT_LENGTH = 80;

/** Reads the passages afresh, so that a fault anywhere in extraction shows here as a keyword left over. */
export function looseKeywordsOf(
  sections: Section[],
  provisions: Provision[],
  { reservation, edition }: Rules,
  warnings: string[],
): Pick<StandardDocument, "strayKeywords" | "lowerCaseKeywords"> {
  const byId = new Map(provisions.map((provision) => [provision.instanceId, provision]));
  const strayKeywords: LooseKeyword[] = [];
  const lowerCaseKeywords: LooseKeyword[] = [];

  for (const { number, title, passages } of sections) {
    for (const passage of passages) {
      for (const keyword of unaccounted(passage, keywordsUnder(edition, passage.text), byId)) {
        const isProse = passage.kind === "paragraph" || passage.kind === "item";
        const loose = { section: number, keyword: squeeze(keyword.word), context: contextOf(passage.text, keyword) };
        if (!keyword.upperCase && reservation === "declared") {
          if (isBinding(keyword) && passage.kind !== "code" && !/copyright/i.test(title)) lowerCaseKeywords.push(loose);
        } else if (keyword.upperCase || isBinding(keyword) || (reservation === "none" && isProse)) {
          strayKeywords.push(loose);
        }
      }
    }
  }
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
