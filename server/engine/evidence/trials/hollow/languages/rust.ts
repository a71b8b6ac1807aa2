import type { SgNode } from "@ast-grep/napi";
import { fieldText, isKind, kindOf, partsOf } from "../../../predicates/languages/nodes";
import { insertAfter, insertAt, type Span, spanOf } from "../edits";
import { findKinds, type Table } from "../table";

const TEST_ATTRIBUTE =
  "^#!?\\[\\s*((\\w+::)*(test|bench|rstest|test_case|quickcheck|proptest|wasm_bindgen_test)\\b|" +
  "cfg\\(\\s*(all\\(([^()]*,)?\\s*)?(doc)?test\\s*[,)])";

/** Null where no such value can be written. */
type Values = readonly [zero: string | null, nonZero: string | null];

const UNKNOWN: Values = [null, null];
const DEFAULT = "Default::default()";

function wrap(value: string | null | undefined, write: (value: string) => string): string | null {
  return value ? write(value) : null;
}

function valuesOfNamed(name: string, [first, second]: readonly Values[], count: number): Values {
  if (name === "bool") return ["false", "true"];
  if (name === "char") return ["'\\0'", "'x'"];
  if (/^([iu](8|16|32|64|128|size)|c_u?(int|long|short|char))$/.test(name)) return ["0", "1"];
  if (/^f(32|64)$/.test(name)) return ["0.0", "1.0"];
  if (name === "String") return [DEFAULT, '"x".into()'];
  if (name === "Option" && count === 1) return ["None", wrap(first?.[1], (value) => `Some(${value})`)];
  if (/^Vec(Deque)?$/.test(name) && count === 1) {
    return [DEFAULT, wrap(first?.[1], (value) => `Some(${value}).into_iter().collect()`)];
  }
  if (/^(Hash|BTree)(Map|Set)$/.test(name) && count === (name.endsWith("Map") ? 2 : 1)) return [DEFAULT, null];
  if (name !== "Result") return UNKNOWN;
  return [wrap(first?.[0], (value) => `Ok(${value})`), wrap(second?.[1], (value) => `Err(${value})`)];
}

/** Goes by spelling. `ownTypes` are those that the file defines, whatever their names suggest. */
function valuesOf(type: SgNode | null, ownTypes: ReadonlySet<string>): Values {
  if (!type || isKind(type, "unit_type")) return ["()", "()"];
  const within = (part: SgNode): Values => valuesOf(part, ownTypes);
  if (isKind(type, "tuple_type")) {
    const parts = partsOf(type).map(within);
    const tuple = (values: (string | null)[]): string | null =>
      values.includes(null) ? null : `(${values.join(", ")},)`;
    return [tuple(parts.map(([zero]) => zero)), tuple(parts.map(([, nonZero]) => nonZero))];
  }
  if (isKind(type, "array_type")) {
    const length = fieldText(type, "length");
    if (!isKind(type.field("element"), "primitive_type") || !/^\w+$/.test(length)) return UNKNOWN;
    const [zero, nonZero] = valuesOf(type.field("element"), ownTypes);
    return [wrap(zero, (value) => `[${value}; ${length}]`), wrap(nonZero, (value) => `[${value}; ${length}]`)];
  }
  if (isKind(type, "reference_type")) {
    const target = type.field("type");
    const isMutable = partsOf(type).some((part) => isKind(part, "mutable_specifier"));
    if (target?.text() === "str" && !isMutable) return ['""', '"x"'];
    if (!isKind(target, "array_type") || target?.field("length")) return UNKNOWN;
    return [DEFAULT, target?.text() === "[u8]" && !isMutable ? '&b"x"[..]' : null];
  }
  if (/^((::)?(std|core)::)?fmt::Result$/.test(type.text())) return ["Ok(())", "Ok(())"];
  const path = isKind(type, "generic_type") ? fieldText(type, "type") : type.text();
  const name = path.endsWith("::Result") ? "Result" : path.replace(/^(::)?(std|core|alloc)::(\w+::)*/, "");
  if (ownTypes.has(path)) return UNKNOWN;
  const parameters = partsOf(type.field("type_arguments")).filter((part) => !isKind(part, "lifetime"));
  return valuesOfNamed(name, parameters.map(within), parameters.length);
}

function ownTypesOf(root: SgNode): Set<string> {
  const isUsualAlias = (item: SgNode): boolean => /^[\w:]*Result<\s*[A-Z]\s*[,>]/.test(fieldText(item, "type"));
  const items = findKinds(root, "struct_item", "enum_item", "union_item", "type_item");
  return new Set(items.filter((item) => !isUsualAlias(item)).map((item) => fieldText(item, "name")));
}

function attributesOf(item: SgNode): SgNode[] {
  const attributes: SgNode[] = [];
  for (let node = item.prev(); node && /^attribute_item$|comment$/.test(kindOf(node)); node = node.prev()) {
    if (isKind(node, "attribute_item")) attributes.push(node);
  }
  return attributes;
}

function isLeftWhole(definition: SgNode): boolean {
  const modifiers = partsOf(definition).find((part) => isKind(part, "function_modifiers"));
  if (/\bconst\b/.test(modifiers?.text() ?? "") || fieldText(definition, "return_type") === "!") return true;
  return attributesOf(definition).some((attribute) => /\b(naked|no_panic)\b/.test(attribute.text()));
}

function itemUnder(attribute: SgNode): Span {
  if (isKind(attribute, "inner_attribute_item")) return spanOf(attribute.parent() ?? attribute);
  let item: SgNode | null = attribute;
  while (item && /^attribute_item$|comment$/.test(kindOf(item))) item = item.next();
  return { start: spanOf(attributesOf(attribute).at(-1) ?? attribute).start, end: spanOf(item ?? attribute).end };
}

export const rust: Table = {
  // These run while the crate is built.
  leavesWhole: ({ path, text }) =>
    /\bproc_macro/.test(text) || (/(^|\/)build\.rs$/.test(path) && /\bfn main\b/.test(text)),
  functions: ["function_item"],
  guarder({ root }, { isArmed, isNonZero }) {
    const ownTypes = ownTypesOf(root);
    return (definition, body) => {
      if (isLeftWhole(definition)) return [];
      const value = valuesOf(definition.field("return_type"), ownTypes)[isNonZero ? 1 : 0];
      if (value === null && !isNonZero) return [];
      const exit = value === null ? 'panic!("hollowed")' : `return ${value}`.replace(/^return \(\)$/, "return");
      const guard = ` if ${isArmed} { ${exit}; }`;
      const opening = partsOf(body).findLast((part) => isKind(part, "inner_attribute_item"));
      return [opening ? insertAfter(opening, guard) : insertAt(spanOf(body).start + 1, guard)];
    };
  },
  inlineTests: ({ root }) => [
    ...root
      .findAll({ rule: { any: [{ kind: "attribute_item" }, { kind: "inner_attribute_item" }], regex: TEST_ATTRIBUTE } })
      .map(itemUnder),
    ...findKinds(root, "line_comment", "block_comment")
      .filter((comment) => /^(\/\/(\/(?!\/)|!)|\/\*(\*(?![*/])|!))/.test(comment.text()))
      .map(spanOf),
  ],
  constants: ({ root }) =>
    findKinds(root, "const_item", "static_item", "enum_variant")
      .map((item) => ({ name: fieldText(item, "name"), value: item.field("value") }))
      .filter(({ name }) => name !== "_"),
  compileTimeUses: (root) => [
    ...findKinds(root, "array_type", "array_expression").map((array) => array.field("length")),
    ...root.findAll({ rule: { kind: "const_item", regex: "^const _\\s*:" } }),
    ...root.findAll({ rule: { kind: "macro_invocation", regex: "^(\\w+::)*(const|static)_assert" } }),
  ],
  values: {
    literals: [
      "integer_literal",
      "float_literal",
      "string_literal",
      "raw_string_literal",
      "char_literal",
      "boolean_literal",
    ],
    collections: ["tuple_expression", "field_initializer_list", "arguments"],
    operations: ["binary_expression", "unary_expression", "parenthesized_expression"],
    contentOf(node) {
      if (isKind(node, "reference_expression", "type_cast_expression", "field_initializer")) return node.field("value");
      if (isKind(node, "struct_expression")) return node.field("body");
      if (isKind(node, "array_expression")) return partsOf(node).slice(0, node.field("length") ? 1 : undefined);
      const holdsData =
        isKind(node, "call_expression") && /(^|::)([A-Z]\w*|from_(secs|millis))$/.test(fieldText(node, "function"));
      return holdsData ? node.field("arguments") : null;
    },
  },
};
