import type { SgNode } from "@ast-grep/napi";
import { contains, isKind } from "../languages/nodes";
import { refusalAt, type Occurrence } from "./occurrences";

export const OTHER_BRANCH = "is set under a branch that the provision does not state";

/** An `if` that a write lies under. */
export interface Guard {
  statement: SgNode;
  test: SgNode;
  /** The side that holds the write. */
  side: SgNode;
  whenTrue: boolean;
}

/** Innermost first. Refuses a write under a loop, or under any branch but a plain `if` of its own function. */
export function guardsOf(write: Occurrence): Guard[] {
  const { language } = write.file;
  const guards: Guard[] = [];
  let leftFunction = false;
  for (const ancestor of write.node.ancestors()) {
    if (isKind(ancestor, ...language.loops)) throw refusalAt(write, "is set inside a loop");
    if (language.isBranch?.(ancestor, write.node) ?? isKind(ancestor, ...language.branches))
      throw refusalAt(write, OTHER_BRANCH);
    leftFunction ||= isKind(ancestor, ...language.functions);
    if (!isKind(ancestor, "if_statement", "if_expression")) continue;

    const test = ancestor.field("condition");
    const sides = [ancestor.field("consequence"), ancestor.fieldChildren("alternative")[0]];
    const side = sides.find((each) => each && contains(each, write.node));
    if (!test || !side || leftFunction) throw refusalAt(write, OTHER_BRANCH);
    guards.push({ statement: ancestor, test, side, whenTrue: side === sides[0] });
  }
  return guards;
}
