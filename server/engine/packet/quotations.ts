import { spellUnicodeScripts } from "@/server/standards/scripts";

/** Fewer words than this identify nothing. */
export const MIN_QUOTED_WORDS = 3;

export const QUOTATION = /"[^"]*"|“[^“”]+”|«[^«»]+»|(?<!\w)['‘][^'‘’]+['’](?!\w)/g;
export const READS_AS_A_PROVISION = /\b(must|shall|should|required|recommended)\b/i;

/** The words of a text between spaces, so that a match ends on word boundaries and ignores typography. */
export function wordsOf(text: string): string {
  const words = spellUnicodeScripts(text)
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+(?:[.,]\p{N}+)*|[<>=≤≥≠]+|(?<!\S)-(?=\d)/gu);
  return ` ${(words ?? []).join(" ")} `;
}

export function isLongEnoughToQuote(text: string): boolean {
  return wordsOf(text).trim().split(" ").length >= MIN_QUOTED_WORDS;
}

export function quotationsIn(text: string): string[] {
  return [...new Set(text.match(QUOTATION))].map((quoted) => quoted.slice(1, -1).trim()).filter(isLongEnoughToQuote);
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
