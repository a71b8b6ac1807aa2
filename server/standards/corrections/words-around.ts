import type { LooseKeyword } from "@/server/standards/document";
import { sentencesOf } from "@/server/standards/extract/sentences";
import type { Standard } from "@/server/standards/standard";
import { squeeze } from "@/server/standards/text";
import { MAX_CORRECTION_TEXT } from "./correction";

/** The whole sentences that hold the keyword within its context, for a reviewer to start from. */
export function wordsAround(standard: Standard, { section, keyword, context }: LooseKeyword): string {
  const passages = standard.section(section)?.passages.map(({ text }) => squeeze(text)) ?? [];
  const text = passages.find((each) => each.includes(context)) ?? context;
  const from = text.indexOf(context);
  const holding = sentencesOf(text).filter(({ start, end }) =>
    text.slice(Math.max(start, from), Math.min(end, from + context.length)).includes(keyword),
  );
  const words = holding.length > 0 ? text.slice(holding[0]?.start, holding.at(-1)?.end).trim() : context;
  return words.length > MAX_CORRECTION_TEXT ? context : words;
}
