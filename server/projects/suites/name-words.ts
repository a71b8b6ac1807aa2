export interface Word {
  text: string;
  start: number;
  end: number;
}

/** Splits prose, snake_case and camelCase alike, and letters from digits. */
export function nameWords(name: string): Word[] {
  return [...name.matchAll(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\d+/gu)].map(({ 0: word, index }) => ({
    text: word.toLowerCase().replace(/^0+(?=\d)/, ""),
    start: index,
    end: index + word.length,
  }));
}

export function textsOf(name: string): string[] {
  return nameWords(name).map(({ text }) => text);
}

/** A full name without its file, class or suites. */
export function ownName(fullName: string): string {
  return fullName.replace(/^.* > /s, "");
}
