import type { SgNode } from "@ast-grep/napi";
import { c } from "./c";
import { declared } from "./c-declarations";
import { expression } from "./c-expressions";
import { typeOf } from "./c-types";
import type { Language, Role } from "./language";
import { enclosing, fieldText, isKind, isSame, partsOf } from "./nodes";
import * as role from "./roles";

const BY_REFERENCE: Role = { kind: "lend", reason: "may be taken by reference" };
const BY_VALUE_FUNCTIONS =
  /^((std::)?(f|sn?)?printf|hton[sl]|ntoh[sl]|std::(min|max|to_string|size)|static_cast<[\w: ]+>)$/;

function initialValue(_value: SgNode, declarator: SgNode): Role {
  const declaration = declarator.parent();
  const isCopy =
    declaration &&
    isKind(declarator.field("declarator"), "identifier") &&
    (typeOf(declaration).range || fieldText(declaration, "type") === "auto");
  return isCopy ? role.READ : BY_REFERENCE;
}

function returned(_value: SgNode, statement: SgNode): Role {
  const owner = enclosing(statement, cpp.functions);
  const signature = fieldText(owner, "type") + fieldText(owner, "declarator").replace(/\([^]*\)/, "");
  return /&|decltype|ref/.test(signature) ? BY_REFERENCE : role.RETURN;
}

/** Whatever C passes by value, C++ may take by reference.  */
export const cpp: Language = {
  ...c,
  name: "C++",
  grammar: "cpp",
  extensions: ["cc", "cpp", "cxx", "c++", "hh", "hpp", "hxx", "ipp", "inl", "tpp", "cppm", "ixx", "h"],
  strings: ["string_literal"],
  roles: {
    ...c.roles,
    "qualified_identifier.name": role.SAME,
    "condition_clause subscript_argument_list static_assert_declaration class_specifier template_argument_list":
      role.READ,
    "field_declaration.default_value optional_parameter_declaration.default_value": BY_REFERENCE,
    "initializer_list initializer_pair.value for_range_loop.right lambda_capture_specifier": BY_REFERENCE,
    // The grammar reads `Guard guard(version);` as a function that takes a `version`.
    "parameter_declaration.type": BY_REFERENCE,
    "field_expression.argument": (_node, parent) =>
      /^(size|empty|at|front|back|data|begin|end)$/.test(fieldText(parent, "field")) ? role.READ : role.LENT_TO_METHOD,
    // A stream or an archive writes to its right operand.
    "binary_expression.right": (_node, parent) =>
      /^(>>|&)$/.test(fieldText(parent, "operator")) ? BY_REFERENCE : role.READ,
    argument_list: (_node, parent) =>
      BY_VALUE_FUNCTIONS.test(fieldText(parent.parent(), "function")) ? role.READ : BY_REFERENCE,
    "init_declarator.value": initialValue,
    return_statement: returned,
    "reference_declarator optional_parameter_declaration for_range_loop": declared,
    structured_binding_declarator: role.UNPACKED,
    field_initializer: (name, parent) => {
      const [field, value] = partsOf(parent);
      return isSame(field, name) ? role.member(expression(value)) : BY_REFERENCE;
    },
  },
  stringRoles: { subscript_argument_list: role.IN_STRING, binary_expression: role.READ },
  seesMembersBare: true,
  functions: [...c.functions, "lambda_expression"],
  loops: [...c.loops, "for_range_loop"],
  branches: [...c.branches, "catch_clause"],
};
