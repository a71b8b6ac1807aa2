export interface Span {
  start: number;
  end: number;
}

/** Anything but printable ASCII with single spaces. Most text has none, which one pass shows. */
const UNTIDY = /[^ -~]| {2}/;

export function squeeze(text: string): string {
  if (!UNTIDY.test(text)) return text.trim();
  return text
    .normalize("NFC")
    .replace(/[\u00ad\u200b\ufeff]|[^\P{Cc}\s]/gu, "")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

/** Plain hyphens and spaces, one for one, so that an offset holds in both texts. */
export function plainPunctuation(text: string): string {
  if (!UNTIDY.test(text)) return text;
  return text.replace(/[\u2010-\u2015\u2212\ufe58\ufe63\uff0d]/g, "-").replace(/[^\S ]/g, " ");
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();
}

export function matchAt(sticky: RegExp, text: string, at: number): RegExpExecArray | null {
  sticky.lastIndex = at;
  return sticky.exec(text);
}

/** For a pattern that never matches nothing. `matchAll` copies its pattern, which costs more than a short text's scan. */
export function matchesOf(global: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = matchAt(global, text, 0); match; match = global.exec(text)) matches.push(match);
  return matches;
}

/** The few words before an offset, for a pattern that ends in `$` and must not scan the whole text. */
export function textBefore(text: string, at: number): string {
  return text.slice(Math.max(0, at - 40), at);
}

export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}
