import type { SgNode } from "@ast-grep/napi";

/** Counted from 1, and inclusive. */
export interface Lines {
  line: number;
  endLine: number;
}

/** Its lines include its decorators, its attributes and the comments right above it. */
export interface TestDeclaration extends Lines {
  /** Its function or its title. In a title, NUL stands for text that is known only when the test runs. */
  name: string;
  /** The classes, modules, suites or tests around it in its file, outermost first. */
  scopes: string[];
}

export interface FileTest extends TestDeclaration {
  file: string;
}

export interface SourceText {
  /** From the project's root, with slashes. */
  path: string;
  text: string;
}

export interface TestNode extends Pick<TestDeclaration, "name" | "scopes"> {
  node: SgNode;
  /** Where the grammar does not keep a test in one node. */
  last?: SgNode;
}

/** How one language declares its tests, and how its runners name them. */
export interface TestLanguage {
  /** A file without this is not worth parsing. */
  sign: RegExp;
  /** The kinds of node that belong to a declaration when they stand above it. */
  preamble: string[];
  testsIn(root: SgNode, path: string): TestNode[];
  /** Gives every test that a full name may mean. */
  finder(tests: readonly FileTest[], files: readonly SourceText[]): (fullName: string) => FileTest[];
}
