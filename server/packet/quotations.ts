import type { Provision } from "@/server/standards/document";

/** Fewer words than this identify nothing. */
const MIN_QUOTED_WORDS = 3;

export const QUOTATION = /"[^"]*"|“[^“”]+”|«[^«»]+»|(?<!\w)['‘][^'‘’]+['’](?!\w)/g;
export const READS_AS_A_PROVISION = /\b(must|shall|should|required|recommended)\b/i;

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
  return (text.match(QUOTATION) ?? []).map((quoted) => quoted.slice(1, -1).trim()).filter(isLongEnoughToQuote);
}

/** Whether a text has the quoted words in their order. An ellipsis stands for words left out. */
export function holdsQuotation(text: string, quotation: string): boolean {
  const words = wordsOf(text);
  let from = 0;
  for (const piece of quotation.split(/…|\.{3}/).map(wordsOf)) {
    if (piece.trim() === "") continue;
    const at = words.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length - 1;
  }
  return true;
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
