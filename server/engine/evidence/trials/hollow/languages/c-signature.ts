import type { SgNode } from "@ast-grep/napi";
import { enclosing, isKind, kindOf, partsOf } from "../../../predicates/languages/nodes";
import { spanOf } from "../edits";
import { bytesOf, type Source } from "../table";

/** What a definition in C or C++ says of its result. */
export interface Signature {
  /** Everything before the body, without comments. */
  header: string;
  name: SgNode | null;
  /** Without qualifiers and pointers. Empty for a constructor. */
  type: string;
  /** The grammar knows it for a number, a boolean or `void`. */
  isPrimitive: boolean;
  pointers: number;
  isReference: boolean;
  returnsFunction: boolean;
  parameters: string;
}

const WRAPPERS = ["parenthesized_declarator", "reference_declarator", "attributed_declarator"];
const PRIMITIVES = ["primitive_type", "sized_type_specifier"];

/** Null for what only looks like a function, such as a loop made by a macro. */
export function signatureOf(source: Source, definition: SgNode, body: SgNode): Signature | null {
  if (!isKind(body, "compound_statement") || enclosing(definition, ["compound_statement"])) return null;
  const chain: SgNode[] = [];
  let node: SgNode | null | undefined = definition.field("declarator");
  while (node) {
    chain.push(node);
    node = isKind(node, ...WRAPPERS)
      ? partsOf(node).find((part) => !/^(ms|attribute)_/.test(kindOf(part)))
      : node.field("declarator");
  }
  const position = chain.findLastIndex((link) => isKind(link, "function_declarator"));
  const call = chain[position];
  if (!call) return null;

  const trailing = partsOf(partsOf(call).find((part) => isKind(part, "trailing_return_type")))[0];
  const type = (trailing ?? definition).field("type");
  const outer = chain.slice(0, position);
  const trailingDeclarator = trailing?.field("declarator")?.text() ?? "";
  return {
    header: source.text.slice(spanOf(definition).start, spanOf(body).start).replace(/\/\*[^]*?\*\/|\/\/.*/g, " "),
    name: call.field("declarator"),
    type: type ? bytesOf(source, type) : "",
    isPrimitive: isKind(type, ...PRIMITIVES),
    pointers:
      outer.filter((link) => isKind(link, "pointer_declarator")).length + trailingDeclarator.split("*").length - 1,
    isReference: outer.some((link) => isKind(link, "reference_declarator")) || trailingDeclarator.includes("&"),
    returnsFunction: outer.some((link) => isKind(link, "function_declarator")),
    parameters: call.field("parameters")?.text() ?? "",
  };
}
