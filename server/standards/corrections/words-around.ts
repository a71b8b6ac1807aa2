import { groupBy } from "@/server/platform/collections";
import { looseKeywordsIn, type Modality, type Passage } from "@/server/standards/document";
import { Edition, LATEST_EDITION } from "@/server/standards/edition";
import { takenBack } from "@/server/standards/extract/aside/set-aside";
import { type PlacedKeyword, keywordsLeftIn } from "@/server/standards/extract/strays";
import type { Standard } from "@/server/standards/standard";
import { squeeze } from "@/server/standards/text";
import { MAX_CORRECTION_TEXT, keywordKey, type KeywordRef } from "./correction";

export interface WordsAround {
  text: string;
  modality: Modality;
  /** Undefined for a keyword that the text does not have. */
  placed?: PlacedKeyword;
}

/** What follows a colon: the items or rows of a list, or one block. */
function completionOf({ passage, sentence }: PlacedKeyword, passages: readonly Passage[]): string {
  if (!sentence.endsWith(":")) return "";
  const [first, ...rest] = passages.slice(passages.indexOf(passage) + 1);
  if (!first || first.kind === "heading") return "";
  const isList = first.kind === "row" || first.kind === "item";
  const end = isList ? rest.findIndex(({ kind }) => kind !== first.kind) : 0;
  return [first, ...(end < 0 ? rest : rest.slice(0, end))].map(({ text }) => text.replace(/[;,]$/, "")).join("; ");
}

/** Finds the whole sentence of each of a stored revision's loose keywords. */
export function wordsFinder(stored: Standard): (keyword: KeywordRef) => WordsAround {
  const { sections, provisions } = stored.document;
  const holding = new Set(looseKeywordsIn(stored.document).map(({ section }) => section));
  const left = keywordsLeftIn(
    sections.filter(({ number }) => holding.has(number)),
    provisions.map(takenBack),
    new Edition(LATEST_EDITION),
  );
  const alike = groupBy(left, ({ loose }) => keywordKey({ ...loose, occurrence: 1 }));
  return (keyword) => {
    const placed = alike.get(keywordKey({ ...keyword, occurrence: 1 }))?.[keyword.occurrence - 1];
    if (!placed) return { text: keyword.context, modality: "SHALL" };
    const { sentence, modality } = placed;
    const whole = [sentence, completionOf(placed, stored.section(keyword.section)?.passages ?? [])].join(" ");
    const text = [whole, sentence].find(({ length }) => length <= MAX_CORRECTION_TEXT);
    return { text: squeeze(text ?? keyword.context), modality, placed };
  };
}
