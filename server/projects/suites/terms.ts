import { textsOf } from "./name-words";

const FILLER = new Set(
  `a all an and any are as at be been by can do does e for from g has have i if in is it its may must not of on or s
   section shall should such test tests that the their then these this to was when which will with`.split(/\s+/),
);

/** What a word is compared by. Null for one that says nothing of a provision. */
export function termOf(word: string): string | null {
  if (FILLER.has(word) || word.length === 1) return null;
  if (word.length <= 3) return word;
  return word
    .replace(/ies$/, "y")
    .replace(/(?<!s)s$/, "")
    .replace(/(?<=...)(ing|ed|e)$/, "");
}

export function termsOf(text: string): string[] {
  return textsOf(text).flatMap((word) => termOf(word) ?? []);
}
