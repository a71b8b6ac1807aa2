import type { SgNode } from "@ast-grep/napi";
import { enclosing, isKind } from "../../../predicates/languages/nodes";
import { findKinds, type Table } from "../table";
import { c, NEVER_RETURNS, prependGuard } from "./c";
import { type Signature, signatureOf } from "./c-signature";

const ONLY_IN_CPP =
  /^[ \t]*(namespace\b[\w :]*\s*\{|template\s*<|class\s+\w+[^;\n]*\s*\{|(public|private):|using\s.*;|constexpr\s|enum class\s|#include <\w+>)|\bstd::\w/m;

/** Classes of the standard library whose default value is empty, whatever they hold. */
const EMPTY_BY_DEFAULT =
  /^(::)?std::(w?string|string_view|u?int\w+_t|s?size_t|ptrdiff_t|(vector|deque|list|optional|shared_ptr|function)<[^]*>)$/;

function isConstructorOrDestructor(definition: SgNode, { name }: Signature): boolean {
  if (isKind(name, "qualified_identifier", "destructor_name")) return !/\boperator\b/.test(name?.text() ?? "");
  return enclosing(definition, ["field_declaration_list"]) !== undefined && /[a-z]/.test(name?.text() ?? "");
}

/** Null where no such value can be written. */
function returnOf({ type, pointers, isPrimitive, isReference }: Signature, isNonZero: boolean): string | null {
  if (isReference) return null;
  if (pointers > 0) return isNonZero ? null : "return 0;";
  if (type === "void" || type === "") return "return;";
  if (type === "bool") return `return ${isNonZero};`;
  if (isPrimitive || (/^std::\w+_t$/.test(type) && EMPTY_BY_DEFAULT.test(type))) return `return ${isNonZero ? 1 : 0};`;
  if (!isNonZero) return EMPTY_BY_DEFAULT.test(type) ? `return ${type}();` : null;
  return /^std::string(_view)?$/.test(type) ? 'return "x";' : null;
}

function isLeftWhole(definition: SgNode, body: SgNode, signature: Signature): boolean {
  if (NEVER_RETURNS.test(signature.header) || /const(expr|eval)/i.test(signature.header)) return true;
  if (/\bco_(await|yield|return)\b/.test(body.text()) || /\bauto\b/.test(signature.type)) return true;
  return signature.type === "" && !isConstructorOrDestructor(definition, signature);
}

export const cpp: Table = {
  ...c,
  recognises: (text) => ONLY_IN_CPP.test(text),
  guarder: (source, guarding) => (definition, body) => {
    const signature = signatureOf(source, definition, body);
    if (!signature || isLeftWhole(definition, body, signature)) return [];
    const exit = returnOf(signature, guarding.isNonZero);
    if (exit !== null) return [prependGuard(body, exit, guarding)];
    if (!guarding.isNonZero || /noexcept|nothrow|throw\s*\(/i.test(signature.header)) return [];
    const raise = ["", "#ifdef __cpp_exceptions", "throw 1;", "#endif", ""].join(source.lineEnding);
    return [prependGuard(body, raise, guarding)];
  },
  compileTimeUses: (root) => [
    ...(c.compileTimeUses?.(root) ?? []),
    ...findKinds(root, "static_assert_declaration", "template_argument_list"),
  ],
  values: { ...c.values, literals: [...c.values.literals, "raw_string_literal"] },
};
