import { alterConstants, namesPinnedBy } from "./alter-constants";
import { applyEdits, type Edit, overlapTest, type Span, spanOf } from "./edits";
import { type ParsedSource, parseSource } from "./parse-source";
import { findKinds, type Guarding } from "./table";

/**
 * - `ZERO`: each function returns a zero value at once.
 * - `NON_ZERO`: each returns some other value, or throws where none can be written.
 * - `DATA`: as `ZERO`, and named constants are altered.
 * - `DISARMED`: the text of `ZERO`, with guards that never fire.
 */
export type Hollowing = "ZERO" | "NON_ZERO" | "DATA" | "DISARMED";

function guardFunctions(source: ParsedSource, guarding: Guarding, isTest: (span: Span) => boolean): Edit[] {
  // A function inside a stretch that did not parse may itself be sound, so only where an error starts counts.
  const errorStarts = source.errors.map(({ start }) => ({ start, end: start }));
  const hasError = overlapTest(errorStarts, source.text.length);
  const guard = source.table.guarder(source, guarding);
  // A `main` that returned 1 would fail any check, and may be the check's own.
  const guardMain = source.table.guarder(source, { ...guarding, isNonZero: false });
  return findKinds(source.root, ...source.table.functions).flatMap((definition) => {
    const body = definition.field("body");
    if (!body) return [];
    const header = { start: spanOf(definition).start, end: spanOf(body).start };
    if (hasError(header) || isTest(header)) return [];
    return (/\bmain\s*\(/.test(source.text.slice(header.start, header.end)) ? guardMain : guard)(definition, body);
  });
}

/** Null where the file is in no known language, or has nothing to alter. `pinned` constants are kept. */
export async function hollow(
  path: string,
  content: Buffer,
  hollowing: Hollowing,
  pinned: Iterable<string> = [],
): Promise<Buffer | null> {
  const source = await parseSource(path, content);
  if (!source || source.table.leavesWhole?.(source)) return null;
  const { table, text } = source;
  const guarding: Guarding = { isArmed: hollowing !== "DISARMED", isNonZero: hollowing === "NON_ZERO" };
  const isTest = overlapTest(table.inlineTests(source), text.length);

  const guards = guardFunctions(source, guarding, isTest);
  const needsSupport = guards.length > 0 || table.alwaysSupports?.(source);
  const support = needsSupport ? (table.support?.(source, guarding) ?? []) : [];
  const constants = hollowing === "DATA" ? alterConstants(source, table, isTest, pinned) : [];
  const edits = [...guards, ...support, ...constants];
  return edits.length > 0 ? Buffer.from(source.byteOrderMark + applyEdits(text, edits), "latin1") : null;
}

/** Names that a file uses at compile time, as in `#if` or an array's length. Another file may define them. */
export async function pinnedNamesIn(path: string, content: Buffer): Promise<string[]> {
  const source = await parseSource(path, content);
  return source ? [...new Set(namesPinnedBy(source, source.table))] : [];
}

/** Whether bytes start..end overlap a test that lives inside a source file. */
export async function overlapsInlineTest(path: string, content: Buffer, start: number, end: number): Promise<boolean> {
  const source = await parseSource(path, content);
  if (!source) return false;
  const shift = source.byteOrderMark.length;
  return source.table.inlineTests(source).some((test) => start < test.end + shift && test.start + shift < end);
}

/** 0 for a file in no known language. */
export async function countSyntaxErrors(path: string, content: Buffer): Promise<number> {
  return (await parseSource(path, content))?.errors.length ?? 0;
}
