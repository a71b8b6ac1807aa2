import type { SgNode } from "@ast-grep/napi";
import { kindOf, partsOf } from "../../predicates/languages/nodes";
import { alterFraction, alterString, flipBoolean, integerAlterer, readInteger } from "./alter-literal";
import { type Edit, type Span, spanOf } from "./edits";
import type { ValueKinds, Source, Table } from "./table";

/** Deeper than any table that a person writes, and well within the stack. */
const MAX_DEPTH = 200;

/** A change whose text waits until all of the file's integers are known. */
type Change = Edit | (Span & { integer: NonNullable<ReturnType<typeof readInteger>> });

function changeLiteral(span: Span, text: string): Change[] {
  const isNumber = /^-?\.?\d/.test(text);
  const integer = isNumber ? readInteger(text) : null;
  if (integer) return [{ ...span, integer }];
  const altered = isNumber ? alterFraction(text) : (flipBoolean(text) ?? alterString(text));
  return altered === null ? [] : [{ ...span, text: altered }];
}

function changesIn(node: SgNode, source: Source, kinds: ValueKinds, depth: number): Change[] {
  if (depth > MAX_DEPTH) return [];
  const kind = kindOf(node);
  const within = (part: SgNode): Change[] => changesIn(part, source, kinds, depth + 1);
  const changeAt = (span: Span): Change[] => changeLiteral(span, source.text.slice(span.start, span.end));

  if (kinds.literals.includes(kind)) return changeAt(spanOf(node));
  if (kinds.collections.includes(kind)) return partsOf(node).flatMap(within);
  if (kinds.operations.includes(kind)) {
    for (const part of partsOf(node)) {
      const changes = within(part);
      if (changes.length > 0) return changes;
    }
    return [];
  }
  const content = kinds.contentOf?.(node);
  if (content) return [content].flat().flatMap(within);
  const unparsed = kinds.unparsedLiteralIn?.(node);
  if (unparsed) return changeAt(unparsed);
  return kinds.alterOther?.(node) ?? [];
}

export function alterConstants(source: Source, table: Table, isTest: (span: Span) => boolean): Edit[] {
  const uses = table.compileTimeUses?.(source.root) ?? [];
  const pinned = new Set(uses.flatMap((use) => use?.text().match(/\w+/g) ?? []));
  const constants = table.constants(source);
  // What a pinned constant is made of is pinned too, and is as a rule defined before it.
  for (const { name, value } of constants.toReversed()) {
    if (pinned.has(name)) for (const word of value?.text().match(/\w+/g) ?? []) pinned.add(word);
  }

  const changes = constants.flatMap(({ name, value }) =>
    !value || pinned.has(name) || isTest(spanOf(value)) ? [] : changesIn(value, source, table.values, 0),
  );
  const alter = integerAlterer(new Set(changes.flatMap((change) => ("integer" in change ? change.integer.value : []))));
  return changes.map((change) =>
    "integer" in change
      ? { start: change.start, end: change.end, text: change.integer.rewrite(alter(change.integer.value)) }
      : change,
  );
}
