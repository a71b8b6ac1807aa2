/** A text area's lines, without the blank ones. */
export function linesOf(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** An empty field leaves its key out of `onus.json`. */
export function unlessEmpty<T extends string | unknown[]>(value: T): T | undefined {
  return value.length > 0 ? value : undefined;
}
