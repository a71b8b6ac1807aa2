import type { Provision } from "@/server/standards/document";

/** Fewer words than this identify nothing. */
const MIN_QUOTED_WORDS = 3;

/** The words of a text between spaces, so that a match ends on word boundaries and ignores typography. */
export function wordsOf(text: string): string {
  const words = text
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+(?:[.,]\p{N}+)*|[<>=≤≥≠]+|(?<!\S)-(?=\d)/gu);
  return ` ${(words ?? []).join(" ")} `;
}

export function isLongEnoughToQuote(text: string): boolean {
  return wordsOf(text).trim().split(" ").length >= MIN_QUOTED_WORDS;
}

export function quotationsIn(text: string): string[] {
  const quoted = text.matchAll(/"([^"]+)"|“([^“”]+)”|«([^«»]+)»|(?<!\w)['‘]([^'‘’]+)['’](?!\w)/g);
  return [...quoted].map((match) => match.slice(1).join("").trim()).filter(isLongEnoughToQuote);
}

/** The provisions that hold the quotation or, failing that, that it holds whole. */
export function provisionsQuoted(
  quotation: string,
  candidates: readonly Provision[],
): { provisions: Provision[]; ambiguous: boolean } {
  const quoted = wordsOf(quotation);
  const holders = candidates.filter((provision) => wordsOf(provision.text).includes(quoted));
  if (holders.length > 0) return { provisions: holders, ambiguous: holders.length > 1 };
  const held = candidates.filter(({ text }) => isLongEnoughToQuote(text) && quoted.includes(wordsOf(text)));
  return { provisions: held, ambiguous: false };
}
