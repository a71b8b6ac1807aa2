import type { SgNode } from "@ast-grep/napi";
import { enclosing, fieldText, isKind, partsOf } from "../../../predicates/languages/nodes";
import { type Edit, insertAfter, insertAt, insertBefore, spanOf } from "../edits";
import { bytesOf, findKinds, type Source, type Table } from "../table";

const FUNCTIONS = ["function_declaration", "method_declaration", "func_literal"];
const NUMBER = /^(u?int(8|16|32|64)?|uintptr|byte|rune|float(32|64)|complex(64|128)|time\.Duration)$/;

interface Result {
  name: string;
  type: string;
}

/** With named results a bare `return` gives zeros, and no type is spelt where a parameter could shadow it. */
function nameResults(source: Source, definition: SgNode): { results: Result[]; edits: Edit[] } {
  const result = definition.field("result");
  if (!result) return { results: [], edits: [] };
  if (!isKind(result, "parameter_list")) {
    const edits = [insertBefore(result, "(onus0 "), insertAfter(result, ")")];
    return { results: [{ name: "onus0", type: bytesOf(source, result) }], edits };
  }
  const results: Result[] = [];
  const edits: Edit[] = [];
  for (const declaration of partsOf(result)) {
    const type = bytesOf(source, declaration.field("type") ?? declaration);
    const names = partsOf(declaration).slice(0, -1);
    for (const written of names.length > 0 ? names : [null]) {
      const name = written && written.text() !== "_" ? bytesOf(source, written) : `onus${results.length}`;
      edits.push(written ? { ...spanOf(written), text: name } : insertBefore(declaration, `${name} `));
      results.push({ name, type });
    }
  }
  return { results, edits };
}

function nonZeroOf(type: string, underlying: string): string | null {
  if (underlying === "bool") return "true";
  if (underlying === "string") return '"x"';
  if (NUMBER.test(underlying) || /^(any|interface\s*\{\s*\})$/.test(underlying)) return "1";
  if (underlying === "error") return "struct{ error }{}";
  if (underlying.startsWith("[]")) return `make(${type}, 1)`;
  if (underlying.startsWith("*")) return `new(${underlying.slice(1)})`;
  return null;
}

function assignNonZeros(definition: SgNode, results: Result[], declared: ReadonlyMap<string, string>): string {
  const lists = partsOf(definition).filter((part) => isKind(part, "parameter_list"));
  const variables = lists.flatMap(partsOf).flatMap((parameter) => partsOf(parameter).slice(0, -1));
  const shadowed = new Set(variables.map((variable) => variable.text()));
  return results
    .map(({ name, type }) => {
      const value = nonZeroOf(type, declared.get(type) ?? type);
      const isShadowed = value !== '"x"' && value?.match(/\w+/g)?.some((word) => shadowed.has(word));
      return value === null || isShadowed ? "" : `${name} = ${value}; `;
    })
    .join("");
}

export const go: Table = {
  functions: FUNCTIONS,
  guarder(source, { isArmed, isNonZero }) {
    const types = findKinds(source.root, "type_spec").filter((type) => !enclosing(type, FUNCTIONS));
    const declared = new Map(types.map((type) => [fieldText(type, "name"), fieldText(type, "type")]));
    return (definition, body) => {
      // One inside another function is never reached.
      if (enclosing(definition, FUNCTIONS)) return [];
      const { results, edits } = nameResults(source, definition);
      const assignments = isNonZero ? assignNonZeros(definition, results, declared) : "";
      return [...edits, insertAt(spanOf(body).start + 1, ` if ${isArmed} { ${assignments}return };`)];
    };
  },
  inlineTests: () => [],
  constants: ({ root }) => [
    ...findKinds(root, "const_spec", "var_spec")
      .filter((spec) => !enclosing(spec, FUNCTIONS) && fieldText(spec, "name") !== "_")
      .map((spec) => ({ name: fieldText(spec, "name"), value: spec.field("value") })),
    ...findKinds(root, "function_declaration")
      .filter((definition) => fieldText(definition, "name") === "_")
      .flatMap((definition) => findKinds(definition, "index_expression"))
      .map((value) => ({ name: "", value })),
  ],
  compileTimeUses: (root) => findKinds(root, "array_type").map((array) => array.field("length")),
  values: {
    literals: [
      "int_literal",
      "float_literal",
      "rune_literal",
      "interpreted_string_literal",
      "raw_string_literal",
      "true",
      "false",
    ],
    collections: ["expression_list", "literal_value", "literal_element"],
    operations: ["binary_expression", "unary_expression", "parenthesized_expression"],
    contentOf(node) {
      if (isKind(node, "composite_literal")) return node.field("body");
      if (isKind(node, "keyed_element")) return partsOf(node).at(-1);
      if (isKind(node, "type_conversion_expression")) return node.field("operand");
      const isConversion =
        isKind(node, "call_expression") &&
        (NUMBER.test(fieldText(node, "function")) || enclosing(node, ["const_spec"]) !== undefined);
      return isConversion ? partsOf(node.field("arguments"))[0] : null;
    },
    alterOther(node) {
      if (isKind(node, "iota")) return [{ ...spanOf(node), text: "(iota + 1)" }];
      // `stringer` writes `x[Name-1]` in a function `_`, so that a changed constant does not compile.
      const isStringerCheck = isKind(node, "index_expression") && /^x\[\w+ ?-/.test(node.text());
      return isStringerCheck ? [{ ...spanOf(node), text: "x[0]" }] : [];
    },
  },
};
