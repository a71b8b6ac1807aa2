import { numberLiteral, typeNamed } from "./c-types";
import { NOT_CONSTANT, cast, expressionReader, group, qualifiedName } from "./expressions";
import { fieldText, partsOf } from "./nodes";

export const expression = expressionReader({
  number_literal: numberLiteral,
  field_expression: qualifiedName("argument", "field"),
  qualified_identifier: qualifiedName("scope", "name"),
  "condition_clause initializer_list argument_list": group,
  cast_expression: cast(typeNamed),
  call_expression: (node, read) => {
    const type = /^static_cast<(.+)>$/.exec(fieldText(node, "function"))?.[1];
    return type
      ? { kind: "cast", type: typeNamed(type), operand: read(partsOf(node.field("arguments"))[0]) }
      : NOT_CONSTANT;
  },
});
