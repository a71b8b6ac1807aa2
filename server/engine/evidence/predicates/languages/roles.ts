import type { SgNode } from "@ast-grep/napi";
import type { Role, RoleTable, Use } from "./language";
import { isSame, kindOf } from "./nodes";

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
export const CALLED = unknown("is called with arguments, as a setter would be");
export const IN_STRING = unknown("is named in a string, which may be used to set it");

type Entries = { field: string | undefined; rule: RoleTable[string] }[];
const indexes = new WeakMap<RoleTable, Map<string, Entries>>();

function indexOf(table: RoleTable): Map<string, Entries> {
  let index = indexes.get(table);
  if (index) return index;
  index = new Map();
  for (const [places, rule] of Object.entries(table)) {
    for (const place of places.split(" ")) {
      const [kind = "", field] = place.split(".");
      index.set(kind, [{ field, rule }, ...(index.get(kind) ?? [])]);
    }
  }
  indexes.set(table, index);
  return index;
}

export function roleIn(table: RoleTable, node: SgNode): Role | undefined {
  const parent = node.parent();
  const entries = indexOf(table).get(kindOf(parent));
  if (!parent || !entries) return undefined;
  const entry =
    entries.find(({ field }) => field && parent.fieldChildren(field).some((child) => isSame(child, node))) ??
    entries.find(({ field }) => !field);
  return typeof entry?.rule === "function" ? entry.rule(node, parent) : entry?.rule;
}
