/** The spellings that one thing may have in source. */
export interface Name {
  /** Finds a spelling in a text. */
  mention: RegExp;
  /** Matches the same texts and more, in the dialect that ast-grep shares with JavaScript. */
  prefilter: string;
  matches(spelling: string): boolean;
}

/** "maxSize", "MAX_SIZE" and "max size" all give max, size. */
export function wordsOf(text: string): string[] {
  return text
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

function nameFrom(pattern: string, flags: "i" | ""): Name {
  const whole = new RegExp(`^#?(?:${pattern})$`, flags);
  return {
    mention: new RegExp(`(?<!\\w)(?:${pattern})(?!\\w)`, `g${flags}`),
    prefilter: `(?i)${pattern}`,
    matches: (spelling) => whole.test(spelling),
  };
}

/** Any of these word lists, in any letter case, with or without separators. */
export function nameInAnyStyle(alternatives: readonly (readonly string[])[]): Name {
  return nameFrom(alternatives.map((words) => words.join("[_-]?")).join("|"), "i");
}

export function exactName(identifier: string): Name {
  return nameFrom(identifier.replace(/[^\p{L}\p{N}_]/gu, "[$&]"), "");
}

export function countMentions(text: string, name: Name): number {
  return text.match(name.mention)?.length ?? 0;
}
