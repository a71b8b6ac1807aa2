import type { SgNode } from "@ast-grep/napi";
import { anyKind } from "../../predicates/languages/nodes";
import { type Edit, type Span, spanOf } from "./edits";

export interface Source {
  path: string;
  root: SgNode;
  /** One character for each byte. A node's own text has the bytes beyond ASCII masked. */
  text: string;
  lineEnding: string;
}

export interface Guarding {
  isArmed: boolean;
  isNonZero: boolean;
}

export interface Constant {
  name: string;
  value: SgNode | null | undefined;
}

/** Kinds of node in a constant's value. What is not listed is left as it is. */
export interface ValueKinds {
  /** Numbers, strings and booleans. */
  literals: readonly string[];
  /** Every part is altered. */
  collections: readonly string[];
  /** Only one literal is altered, since two changes could cancel out. */
  operations: readonly string[];
  /** The parts to alter: a pair's value, or the arguments of a call that only holds data. */
  contentOf?(node: SgNode): SgNode | SgNode[] | null | undefined;
  /** Where a literal lies in text that the grammar leaves unparsed. */
  unparsedLiteralIn?(node: SgNode): Span | null;
  alterOther?(node: SgNode): Edit[];
}

/** What the walker must know of a language. */
export interface Table {
  /** Of the languages that share an extension, one that recognises a file reads it. */
  recognises?(text: string): boolean;
  /** Rewrites what the grammar cannot parse, keeping every byte in place. */
  simplify?(text: string): string;
  leavesWhole?(source: Source): boolean;
  /** Kinds of node with a `body` field. */
  functions: readonly string[];
  /** Called once for a file. What it gives is called for each function. */
  guarder(source: Source, guarding: Guarding): (definition: SgNode, body: SgNode) => Edit[];
  /** What the guards need elsewhere in the file. */
  support?(source: Source, guarding: Guarding): Edit[];
  /** The support is needed even in a file that has nothing else to alter. */
  alwaysSupports?(source: Source): boolean;
  inlineTests(source: Source): Span[];
  constants(source: Source): Constant[];
  /** Nodes that are worked out at compile time. The constants that they name are left alone. */
  compileTimeUses?(root: SgNode): (SgNode | null)[];
  values: ValueKinds;
}

export function findKinds(root: SgNode, ...kinds: readonly string[]): SgNode[] {
  return root.findAll({ rule: anyKind(kinds) });
}

/** A node's bytes, to be copied into the file. */
export function bytesOf(source: Source, node: SgNode): string {
  const { start, end } = spanOf(node);
  return source.text.slice(start, end);
}
