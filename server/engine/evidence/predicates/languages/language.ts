import type { SgNode } from "@ast-grep/napi";

export interface IntegerRange {
  min: bigint;
  max: bigint;
}

export interface DeclaredType {
  name: string;
  /** What it holds on every common platform. Null when it is not a known integer type. */
  range: IntegerRange | null;
}

/** A value as it is written, in terms common to all languages. */
export type Expression =
  | { kind: "integer"; value: bigint; range?: IntegerRange }
  | { kind: "plain"; value: string | boolean }
  | { kind: "name"; name: string; qualifier?: string }
  | { kind: "group"; inner: Expression }
  | { kind: "unary"; operator: string; operand: Expression }
  | { kind: "binary"; operator: string; left: Expression; right: Expression }
  | { kind: "cast"; type: DeclaredType; operand: Expression }
  | { kind: "choice"; test: Expression; whenTrue: Expression; whenFalse: Expression }
  | {
      kind: "list";
      /** Null when only the size is given. */
      entries: number | null;
      size?: Expression;
      /** Its length cannot change, whoever holds it. */
      fixed: boolean;
      /** Entries that may be macros, and so stand for several. */
      suspects?: Expression[];
    }
  /** `reason` follows the subject's name: "is built by list repetition". */
  | { kind: "unreadable"; reason: string };

export interface Write {
  kind: "write";
  value: Expression;
  /** A member is a field, an object key or a keyword argument. A symbol has no storage: a macro or an enum member. */
  form: "variable" | "member" | "constant" | "symbol";
  /** It makes a new variable, which may shadow another. */
  declares?: boolean;
  /** Its text replaces its name, so precedence is not kept. */
  textual?: boolean;
  /** The assignment is itself a value, which something else receives. */
  shared?: boolean;
  type?: DeclaredType;
  /** Records whose positional initialisers also set it. */
  owners?: string[];
}

/** What one occurrence of a name does to the thing named. A `reason` follows the name. */
export type Use =
  | Write
  | { kind: "read" }
  | { kind: "return" }
  /** Published under its own name, where it is still followed. */
  | { kind: "export" }
  /** Something else gets the value: harmless unless it is a list that can grow. */
  | { kind: "share"; reason: string }
  /** Something else may get the variable itself: harmless only for a constant. */
  | { kind: "lend"; reason: string }
  /** `empty`: it holds a default until it is assigned. */
  | { kind: "declare"; empty: boolean; type?: DeclaredType; owners?: string[] }
  /** `module` is a path with no extension, relative when it begins with a dot. */
  | { kind: "import"; module: string }
  | { kind: "parameter" }
  | { kind: "unknown"; reason: string };

/** A use, or a step up the tree: the parent is the same thing, holds it, or is a part of it. */
export type Role = Use | { kind: "same" } | { kind: "holder" } | { kind: "part" };
export type RoleRule = Role | ((node: SgNode, parent: SgNode) => Role);
/** Keys are lists of `parent_kind.field` or `parent_kind`, separated by spaces. The first form wins, then the later entry. */
export type RoleTable = Record<string, RoleRule>;

export interface Arithmetic {
  /** The range of a literal that states no type. */
  literals: IntegerRange;
  /**
   * - promoted: operands widen, and a store narrows silently (C, Java)
   * - exact: operands share one type, and the compiler checks a store (Go, Python)
   * - inferred: as exact, and literals take the type of the store (Rust)
   */
  typing: "promoted" | "exact" | "inferred";
  operators: Record<string, (left: bigint, right: bigint) => bigint | null>;
  /** The range in which bitwise operators work, if it is narrower than that of the others. */
  bitwise?: IntegerRange;
}

export interface Language {
  name: string;
  /** As ast-grep knows it. */
  grammar: string;
  /** Languages of one family share constants. */
  family: string;
  extensions: readonly string[];
  /** Kinds of node that spell a name. */
  names: readonly string[];
  /** Kinds that spell only the name of a type. */
  typeNames?: readonly string[];
  /** Kinds of string literal, which may name a key or an attribute. */
  strings: readonly string[];
  /** Kinds whose text is code that the grammar leaves unparsed. */
  unparsed?: readonly string[];
  /** An occurrence that its table does not list is unknown, and declines. */
  roles: RoleTable;
  stringRoles: RoleTable;
  functions: readonly string[];
  loops: readonly string[];
  /** Everything else that may skip its contents, except the plain `if`. */
  branches: readonly string[];
  arithmetic: Arithmetic;
  /** How a constant of another file is seen without an import. */
  sharesConstants?: "headers" | "folder";
  /** Constants may be used above their definition. */
  hoistsConstants?: boolean;
  /** A method names the members of its class with no qualifier. */
  seesMembersBare?: boolean;
  /** A call may be a macro, which can assign to its arguments. */
  hasTextualMacros?: boolean;
  expression(node: SgNode): Expression;
  /** Rewrites what the grammar cannot parse, keeping every line in place. */
  prepare?(text: string): string;
  /** Something that can write to a variable without naming it. `afar`: to one of another file. */
  findReflection?(root: SgNode, afar: boolean): SgNode | null | undefined;
  /** Overrules `branches` for one node. */
  isBranch?(node: SgNode, write: SgNode): boolean | undefined;
  isTestCode?(node: SgNode): boolean;
  /** Whether this mention of a record's name builds one from values in order. */
  fillsByPosition?(mention: SgNode): boolean;
  /** Where this mention of a record makes one whose fields need not all be given. */
  madeBy?(mention: SgNode): SgNode[];
  /** The records that this mention of one makes into its aliases or its holders. */
  recordsHolding?(mention: SgNode): string[];
}
