export const indentOf = (line: string): number => line.length - line.trimStart().length;

/** Tables go by columns: tabs stop at every eighth, and an accent takes none. */
export function linesOf(text: string): string[] {
  return text
    .normalize()
    .split(/\r*\n|\r/)
    .map((line) => {
      let added = 0;
      return line.trimEnd().replace(/\t/g, (_, at: number) => {
        const width = 8 - ((at + added) % 8);
        added += width - 1;
        return " ".repeat(width);
      });
    });
}

export function dedent(lines: readonly string[]): string[] {
  const indent = lines.reduce((least, line) => (line ? Math.min(least, indentOf(line)) : least), Infinity);
  return lines.map((line) => line.slice(indent));
}

/** The first line from `start` that fails the test, or the end. */
export function endOf(lines: readonly string[], start: number, goesOn: (line: string) => boolean): number {
  let end = start;
  while (end < lines.length && goesOn(lines[end] ?? "")) end += 1;
  return end;
}

export const isIndented = (line: string): boolean => line === "" || line.startsWith(" ");
