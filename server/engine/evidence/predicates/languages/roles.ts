import type { SgNode } from "@ast-grep/napi";
import { groupBy } from "@/server/platform/collections";
import { cached } from "../../cached";
import type { Reader } from "./expressions";
import type { Expression, Role, RoleRule, RoleTable, Use, Write } from "./language";
import { fieldText, isKind, isSame, kindOf } from "./nodes";

export function unknown(reason: string): Use {
  return { kind: "unknown", reason };
}

export const SAME: Role = { kind: "same" };
export const HOLDER: Role = { kind: "holder" };
export const PART: Role = { kind: "part" };
export const READ: Use = { kind: "read" };
export const RETURN: Use = { kind: "return" };
export const PARAMETER: Use = { kind: "parameter" };
export const ALIASED: Use = { kind: "share", reason: "is given another name, through which it may change" };
export const PASSED: Use = { kind: "share", reason: "is passed to a call that may change it" };
export const CALLED_ON: Use = { kind: "share", reason: "is the object of a call that may mutate it" };
export const LENT_TO_METHOD: Use = { kind: "lend", reason: "is the object of a call that may mutate it" };
export const COMPOUND = unknown("is changed by a compound assignment");
export const INCREMENTED = unknown("is incremented or decremented");
export const UNPACKED = unknown("is assigned by unpacking");
export const LOOP_VARIABLE = unknown("is assigned by a loop");
export const ADDRESS_TAKEN = unknown("has its address taken");
export const DELETED = unknown("is deleted");
export const REBOUND = unknown("is bound by an import");
export const FUNCTION_NAME = unknown("also names a function or a type");
export const OVERRIDDEN = unknown("may be replaced by a later spread or computed key");
export const IN_STRING = unknown("is named in a string, which may be used to set it");

/** An object key, a keyword argument or a field's initialiser. */
export function member(value: Expression): Write {
  return { kind: "write", value, form: "member" };
}

export function assigned(target: SgNode, value: Expression): Write {
  return { kind: "write", value, form: isKind(target, "identifier") ? "variable" : "member" };
}

/** For the left side. A grammar that has another kind for `+=` gives this one no operator. */
export function assignment(read: Reader): RoleRule {
  return (target, parent) =>
    /^=?$/.test(fieldText(parent, "operator")) ? assigned(target, read(parent.field("right"))) : COMPOUND;
}

export function callee(_name: SgNode, call: SgNode): Role {
  return fieldText(call, "arguments") === "()" ? READ : unknown("is called with arguments, as a setter would be");
}

type Index = Map<string | undefined, { field: string | undefined; rule: RoleRule }[]>;
const indexes = new WeakMap<RoleTable, Index>();

/** By the parent's kind, later entries first. */
function indexOf(table: RoleTable): Index {
  const entries = Object.entries(table).flatMap(([places, rule]) =>
    places.split(" ").map((place) => ({ kind: place.split(".")[0], field: place.split(".")[1], rule })),
  );
  return groupBy(entries.reverse(), ({ kind }) => kind);
}

export function roleIn(table: RoleTable, node: SgNode): Role | undefined {
  const parent = node.parent();
  const entries = cached(indexes, table, indexOf).get(kindOf(parent));
  if (!parent || !entries) return undefined;
  const entry =
    entries.find(({ field }) => field && parent.fieldChildren(field).some((child) => isSame(child, node))) ??
    entries.find(({ field }) => !field);
  return typeof entry?.rule === "function" ? entry.rule(node, parent) : entry?.rule;
}
