import type { SgNode } from "@ast-grep/napi";
import { signed, unsigned } from "./arithmetic";
import { expression } from "./c-expressions";
import { mayBeSetUnnamed, ownersOf } from "./c-records";
import { bitField, typeNamed, typeOf } from "./c-types";
import { NOT_CONSTANT, enumValue, unreadable } from "./expressions";
import { findSyntaxError, parseFragment } from "./grammars";
import type { Expression, Role } from "./language";
import { fieldText, hasToken, isKind, kindOf, partsOf } from "./nodes";
import * as role from "./roles";

const LITERALS = [
  "number_literal",
  "char_literal",
  "string_literal",
  "initializer_list",
  "true",
  "false",
  "null",
  "pointer_expression",
];

function listOf(
  value: SgNode | null | undefined,
  size: Expression | undefined,
  hasScalars: boolean,
  fixed: boolean,
): Expression {
  if (!value) return { kind: "list", entries: null, size, fixed };
  if (!isKind(value, "initializer_list")) return NOT_CONSTANT;
  const entries = partsOf(value);
  if (entries.some((entry) => isKind(entry, "initializer_pair") || kindOf(entry).startsWith("preproc"))) {
    return unreadable("has designated or conditional entries");
  }
  if (!hasScalars && !entries.every((entry) => isKind(entry, "initializer_list"))) {
    return unreadable("has entries that may each take several of the listed values");
  }
  if (entries.length === 1 && isKind(entries[0], "string_literal", "concatenated_string", "identifier")) {
    return unreadable("has one entry, which may be a string that fills it");
  }
  const suspects = size ? [] : entries.filter((entry) => !isKind(entry, ...LITERALS)).map(expression);
  return { kind: "list", entries: entries.length, size, fixed, suspects };
}

/** `std::array<int, 4>` and `std::vector<int>`, of integers. */
function containerOf(declaration: SgNode, value: SgNode | null | undefined): Expression | undefined {
  const type = declaration.field("type");
  const [, container] = /^std::(array|vector)</.exec(type?.text() ?? "") ?? [];
  const [element, size] = partsOf(type?.field("name")?.field("arguments"));
  if (!container || !element || (container === "vector" && !value)) return undefined;
  const hasScalars = typeNamed(element.text()).range !== null;
  if (!hasScalars) return NOT_CONSTANT;
  if (container === "vector") return listOf(value, undefined, true, false);
  // The grammar takes a name among template arguments for a type.
  return listOf(
    value,
    isKind(size, "type_descriptor") ? { kind: "name", name: size?.text() ?? "" } : expression(size),
    true,
    true,
  );
}

/** Takes a name from inside a declarator, however deep. */
export function declared(name: SgNode): Role {
  const ancestors = name.ancestors();
  const depth = ancestors.findIndex((ancestor) => !kindOf(ancestor).endsWith("_declarator"));
  const [declaration, declarators] = [ancestors[depth], ancestors.slice(0, depth)];
  if (kindOf(declaration).endsWith("parameter_declaration")) return role.PARAMETER;
  if (isKind(declaration, "for_range_loop")) return role.LOOP_VARIABLE;
  const shape = declarators
    .map((declarator) => kindOf(declarator).replace("_declarator", ""))
    .filter((kind) => kind !== "init")
    .join(" ");
  if (
    !declaration ||
    !isKind(declaration, "declaration", "field_declaration") ||
    !/^(array)? ?(pointer ?)*$/.test(shape)
  ) {
    return role.unknown("is declared as a function, a reference or a nested array");
  }

  const isField = isKind(declaration, "field_declaration");
  if (
    isField &&
    (mayBeSetUnnamed(declaration) ||
      (declaration.fieldChildren("declarator").length > 1 && declaration.field("default_value")))
  ) {
    return role.unknown("is a field that may be set without being named");
  }
  const value = isField
    ? declaration.field("default_value")
    : declarators.find((each) => isKind(each, "init_declarator"))?.field("value");
  const isConstant =
    hasToken(declaration, "const", "constexpr") &&
    !shape.includes("pointer") &&
    (!isField || hasToken(declaration, "static"));
  const form = isConstant ? "constant" : isField ? "member" : "variable";
  const owners = isField && !isConstant ? ownersOf(declaration) : [];

  const base = typeOf(declaration, value);
  const size = shape.startsWith("array") ? declarators[0]?.field("size") : undefined;
  const list =
    shape.startsWith("array") && (size || value)
      ? listOf(
          value,
          size ? expression(size) : undefined,
          base.range !== null || /^(float|double)$/.test(base.name) || shape.includes("pointer"),
          true,
        )
      : shape === "" && containerOf(declaration, value);
  if (list)
    return {
      kind: "write",
      value: list,
      form,
      declares: true,
      owners: list.kind === "list" && list.fixed ? [] : owners,
    };

  const after = (declarators.at(-1) ?? name).next();
  const width = isKind(after, "bitfield_clause") && partsOf(after)[0]?.text();
  const type = shape ? { name: `${base.name} *`, range: null } : width ? bitField(base, width) : base;
  if (value) return { kind: "write", value: expression(value), form, declares: true, type, owners };
  return { kind: "declare", empty: !isField && !hasToken(declaration, "extern"), type, owners };
}

export function macroDefinition(_name: SgNode, definition: SgNode): Role {
  // The grammar ends a definition at a comment, and takes the rest of the line for a statement.
  const isWhole = definition.text().endsWith("\n") || !definition.next();
  const root = parseFragment("c", `int value = (${fieldText(definition, "value")}\n);`);
  const [declaration, ...others] = partsOf(root);
  const body = expression(declaration?.field("declarator")?.field("value"));
  const isReadable =
    isWhole && others.length === 0 && declaration?.fieldChildren("declarator").length === 1 && !findSyntaxError(root);
  return {
    kind: "write",
    value: isReadable && body.kind === "group" ? body.inner : NOT_CONSTANT,
    form: "symbol",
    textual: true,
  };
}

export function enumerator(_name: SgNode, member: SgNode): Role {
  // An enum with no negative member may be unsigned.
  const range = /=\s*\(?-/.test(member.parent()?.text() ?? "") ? signed(32) : unsigned(31);
  return {
    kind: "write",
    value: enumValue(member, ["enumerator"], expression),
    form: "symbol",
    type: { name: "enum", range },
  };
}
