import type { SgNode } from "@ast-grep/napi";
import { enclosing, fieldText, isKind, partsOf } from "../../../predicates/languages/nodes";
import { type Span, spanOf } from "../edits";
import { type Constant, findKinds } from "../table";

/** A variable counts if it is constant, or a table. */
function variablesOf(declaration: SgNode): Constant[] {
  const isConstant = partsOf(declaration).some((part) => /^const(expr|init)?$/.test(part.text()));
  const isStatic = partsOf(declaration).some((part) => part.text() === "static");
  if (enclosing(declaration, ["compound_statement"]) && !(isConstant && isStatic)) return [];
  const initialised = isKind(declaration, "field_declaration") ? [declaration] : partsOf(declaration);
  return initialised
    .map((part) => ({
      name: /\w+(?=\s*(\[|$))/.exec(fieldText(part, "declarator"))?.[0] ?? "",
      value: part.field("value") ?? part.field("default_value"),
    }))
    .filter(({ value }) => isConstant || isKind(value, "initializer_list"));
}

/** A 0 or a 1 that some `#if` is likely to read, perhaps in another file. */
function isSwitch(macro: SgNode): boolean {
  if (!/^\(?[01]\b/.test(fieldText(macro, "value").trim())) return false;
  if (/(^|_)(HAS|HAVE|USE|ENABLE|DISABLE|WITH|DEBUG)(_|$)/.test(fieldText(macro, "name"))) return true;
  const branch = macro.parent();
  const isIncludeGuard = isKind(branch, "preproc_ifdef") && isKind(branch?.parent(), "translation_unit");
  return !isIncludeGuard && isKind(branch, "preproc_if", "preproc_ifdef", "preproc_elif", "preproc_else");
}

export function constantsOf(root: SgNode): Constant[] {
  const named = [
    ...findKinds(root, "preproc_def").filter((macro) => !isSwitch(macro)),
    ...findKinds(root, "enumerator"),
  ];
  return [
    ...named.map((node) => ({ name: fieldText(node, "name"), value: node.field("value") })),
    ...findKinds(root, "declaration", "field_declaration").flatMap(variablesOf),
  ].filter(({ name }) => !/^_|(^|_)(NULL|TRUE|FALSE)$/i.test(name));
}

const STRING = /"(?:[^"\\]|\\.)*"/;
const SCALAR = /'(?:[^'\\]|\\\w+)'|(?<![\w.'\\])\d[\w.]*(?:(?<=[eE])[-+]\d+\w*)?|^(?:true|false)$/;
const SUBTRACTED = /(?<=[\w)] ?- ?)\d\w*(?=[\s)]*$)/;
const SHIFT = /(?<!\w)\d\w*\s*<<\s*\d\w*/;

function findLiteral(value: string): RegExpExecArray | null {
  if (/^[(\s]*"/.test(value)) return STRING.exec(value);
  const isArithmetic = /^[\w\s()|&+\-*/<>~.'\\]*$/.test(value) && !/\w\s*\(|\w\s+\w|->|[A-Za-z_]\./.test(value);
  return isArithmetic ? (SUBTRACTED.exec(value) ?? SHIFT.exec(value) ?? SCALAR.exec(value)) : null;
}

/** One literal of a macro that is only a value, with no call or statement in it. */
export function literalInMacro(node: SgNode): Span | null {
  const found = isKind(node, "preproc_arg")
    ? findLiteral(
        node
          .text()
          .replace(/\/[*/][^"]*$/, "")
          .trimEnd(),
      )
    : null;
  if (!found) return null;
  const start = spanOf(node).start + found.index;
  return { start, end: start + found[0].length };
}
