import { numberLiteral, typeNamed } from "./c-types";
import {
  NOT_CONSTANT,
  bareName,
  binary,
  expressionReader,
  group,
  plainString,
  qualifiedName,
  ternary,
  truthValue,
  unary,
} from "./expressions";
import { fieldText, partsOf } from "./nodes";

export const expression = expressionReader({
  number_literal: numberLiteral,
  string_literal: plainString,
  "true false": truthValue,
  identifier: bareName,
  field_expression: qualifiedName("argument", "field"),
  qualified_identifier: qualifiedName("scope", "name"),
  "parenthesized_expression condition_clause initializer_list argument_list": group,
  unary_expression: unary,
  binary_expression: binary,
  conditional_expression: ternary,
  cast_expression: (node, read) => ({
    kind: "cast",
    type: typeNamed(fieldText(node, "type")),
    operand: read(node.field("value")),
  }),
  call_expression: (node, read) => {
    const type = /^static_cast<(.+)>$/.exec(fieldText(node, "function"))?.[1];
    return type
      ? { kind: "cast", type: typeNamed(type), operand: read(partsOf(node.field("arguments"))[0]) }
      : NOT_CONSTANT;
  },
});
