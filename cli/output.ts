export interface OutputOptions {
  json?: boolean;
}

/** Text from a standard, a request or a command cannot steer the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

const LONG_LIST = 1000;

const isLongList = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > LONG_LIST;

/** Indented JSON. An object's long lists come an item at a time, since one string of them all takes several times their size. */
function* jsonPieces(value: unknown): Generator<string> {
  const at = (indent: string, item: unknown): string => JSON.stringify(item, null, 2).replaceAll("\n", `\n${indent}`);
  const fields = Array.isArray(value) ? [] : Object.entries(value ?? {}).filter(([, field]) => field !== undefined);
  if (!fields.some(([, field]) => isLongList(field))) return yield JSON.stringify(value, null, 2);
  for (const [place, [name, field]] of fields.entries()) {
    yield `${place === 0 ? "{" : ","}\n  ${JSON.stringify(name)}: `;
    if (isLongList(field)) {
      for (const [index, item] of field.entries()) yield `${index === 0 ? "[" : ","}\n    ${at("    ", item ?? null)}`;
      yield "\n  ]";
    } else yield at("  ", field);
  }
  yield "\n}";
}

/** The command's one result, on standard output. */
export function print({ json }: OutputOptions, value: unknown, text: () => string): void {
  for (const piece of json ? jsonPieces(value) : [printable(text())]) process.stdout.write(piece);
  process.stdout.write("\n");
}

/** Progress and warnings, on standard error. */
export function inform(message: string): void {
  console.error(printable(message));
}
