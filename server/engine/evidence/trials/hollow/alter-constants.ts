import type { SgNode } from "@ast-grep/napi";
import { fieldText, kindOf, partsOf } from "../../predicates/languages/nodes";
import {
  alterFraction,
  alterString,
  flipBoolean,
  integerAlterer,
  readInteger,
  type WrittenInteger,
} from "./alter-literal";
import { type Edit, insertAt, type Span, spanOf } from "./edits";
import type { Source, Table, ValueKinds } from "./table";

/** Deeper than any table that a person writes, and well within the stack. */
const MAX_DEPTH = 200;

/** A power such as `1 << 7`, which doubles if a literal in it changes. The group is the suffix of a BigInt. */
const POWER = /^[(\s]*\d\w*?(n)?\s*(?:<<|\*\*)\s*\w+[)\s]*$/;

/** An integer's new text waits until all of the file's integers are known. */
type Change = Edit | (Span & { integer: WrittenInteger });

interface Walk {
  text: string;
  kinds: ValueKinds;
  constantNames: ReadonlySet<string>;
}

function wordsOf(node: SgNode | null | undefined): string[] {
  return node?.text().match(/\w+/g) ?? [];
}

function changeText(span: Span, { text }: Walk): Change[] {
  const written = text.slice(span.start, span.end);
  const power = POWER.exec(written);
  if (power) return [insertAt(span.start, "(("), insertAt(span.end, `) + 1${power[1] ?? ""})`)];
  const isNumber = /^-?\.?\d/.test(written);
  const integer = isNumber ? readInteger(written, text[span.start - 1] === "-") : null;
  if (integer) return [{ ...span, integer }];
  const altered = isNumber ? alterFraction(written) : (flipBoolean(written) ?? alterString(written));
  return altered === null ? [] : [{ ...span, text: altered }];
}

/** It follows a type's size, or changes with the constants that it is made of, which a second change could undo. */
function isDerived(node: SgNode, { constantNames }: Walk): boolean {
  return (
    !/^[(\s]*\w*["'`]/.test(node.text()) &&
    wordsOf(node).some((word) => /^size_?of$/i.test(word) || constantNames.has(word))
  );
}

function changeOperation(node: SgNode, walk: Walk, depth: number): Change[] {
  if (isDerived(node, walk)) return [];
  if (POWER.test(node.text())) return changeText(spanOf(node), walk);
  // `(1 << 8) - 1` is the largest value of its type, so it must go down.
  const parts = fieldText(node, "operator") === "-" ? partsOf(node).toReversed() : partsOf(node);
  for (const part of parts) {
    const changes = changesIn(part, walk, depth + 1);
    if (changes.length > 0) return changes;
  }
  return [];
}

function changesIn(node: SgNode, walk: Walk, depth: number): Change[] {
  if (depth > MAX_DEPTH) return [];
  const { kinds } = walk;
  const kind = kindOf(node);
  if (kinds.literals.includes(kind)) return changeText(spanOf(node), walk);
  if (kinds.operations.includes(kind)) return changeOperation(node, walk, depth);
  const content = kinds.collections.includes(kind) ? partsOf(node) : kinds.contentOf?.(node);
  if (content) return [content].flat().flatMap((part) => changesIn(part, walk, depth + 1));
  const unparsed = kinds.unparsedLiteralIn?.(node);
  if (unparsed) return isDerived(node, walk) ? [] : changeText(unparsed, walk);
  return kinds.alterOther?.(node) ?? [];
}

export function namesPinnedBy({ root }: Source, table: Table): string[] {
  return table.compileTimeUses?.(root).flatMap(wordsOf) ?? [];
}

export function alterConstants(
  source: Source,
  table: Table,
  isTest: (span: Span) => boolean,
  pinnedElsewhere: Iterable<string>,
): Edit[] {
  const constants = table.constants(source);
  const pinned = new Set([...namesPinnedBy(source, table), ...pinnedElsewhere]);
  // What a pinned constant is made of is pinned too, and is as a rule defined before it.
  for (const { name, value } of constants.toReversed()) {
    if (pinned.has(name)) for (const word of wordsOf(value)) pinned.add(word);
  }

  const constantNames = new Set(constants.map(({ name }) => name));
  const walk: Walk = { text: source.text, kinds: table.values, constantNames };
  const changes = constants.flatMap(({ name, value }) =>
    !value || pinned.has(name) || isTest(spanOf(value)) ? [] : changesIn(value, walk, 0),
  );
  const alter = integerAlterer(changes.flatMap((change) => ("integer" in change ? change.integer : [])));
  return changes.map((change) =>
    "integer" in change ? { start: change.start, end: change.end, text: alter(change.integer) } : change,
  );
}
