import type { SgNode } from "@ast-grep/napi";
import type { Condition } from "./claims/claim";
import { ungrouped } from "./languages/expressions";
import type { Expression, Write } from "./languages/language";
import { contains, enclosing, isKind, isSame, partsOf, startOf } from "./languages/nodes";
import { nameInAnyStyle, type Name } from "./names";
import { OTHER_BRANCH, guardsOf, type Guard } from "./source/guards";
import { occurrencesOf, refusalAt, type Occurrence } from "./source/occurrences";
import type { Scope } from "./source/scope";
import type { Sources } from "./source/sources";
import { functionOf, inSameFunction, refuseMacroArgument } from "./source/writes";

/** A write that takes effect when the stated condition holds, and what it then stores. */
export interface Outcome {
  write: Occurrence<Write>;
  value: Expression;
}

interface Branch extends Outcome {
  guard: Guard | undefined;
  taken: boolean;
  /** The flags that it tests, as they are written. */
  flags: string[];
}

const WRAPPERS = ["block", "statement_block", "compound_statement", "statement_list", "else_clause"];

function readBranch(write: Occurrence<Write>, flag: Name, set: boolean): Branch {
  const flags: string[] = [];
  const holds = (written: Expression): boolean => {
    const test = ungrouped(written);
    if (test.kind === "unary" && test.operator === "!") return !holds(test.operand);
    if (test.kind !== "name" || !flag.matches(test.name)) throw refusalAt(write, OTHER_BRANCH);
    flags.push(test.qualifier ? `${test.qualifier}.${test.name}` : test.name);
    return set;
  };
  const [guard, ...outer] = guardsOf(write);
  if (outer.length > 0) throw refusalAt(write, OTHER_BRANCH);
  const taken = !guard || holds(write.file.language.expression(guard.test)) === guard.whenTrue;

  let value = ungrouped(write.use.value);
  while (value.kind === "choice") value = ungrouped(holds(value.test) ? value.whenTrue : value.whenFalse);
  return { write, value, guard, taken, flags };
}

function firstStatement(side: SgNode): SgNode {
  const first = isKind(side, ...WRAPPERS) ? partsOf(side)[0] : undefined;
  return first ? firstStatement(first) : side;
}

function hasSameTarget({ write }: Branch, { write: other }: Branch): boolean {
  return inSameFunction(write, other) && write.target.text() === other.target.text();
}

/** `mode = 1`, and in the very next statement `if flag: mode = 2`. */
function isDefaultFor(first: Branch, second: Branch): boolean {
  if (first.guard || !second.guard || second.write.use.declares || !hasSameTarget(first, second)) return false;
  // An object key or a keyword argument makes a new value and replaces nothing.
  if ([first, second].some(({ write }) => write.use.form === "member" && isSame(write.target, write.node)))
    return false;
  const { statement } = second.guard;
  const wrapped = isKind(statement.parent(), "expression_statement") ? statement.parent() : statement;
  const siblings = partsOf(wrapped?.parent());
  const before = siblings[siblings.findIndex((sibling) => isSame(sibling, wrapped)) - 1];
  const sameBlock = isSame(enclosing(first.write.node, WRAPPERS), enclosing(statement, WRAPPERS));
  return before !== undefined && sameBlock && contains(before, first.write.node);
}

function isOtherSideOf(one: Branch, other: Branch): boolean {
  return (
    hasSameTarget(one, other) &&
    isSame(one.guard?.statement, other.guard?.statement) &&
    one.write.use.declares === other.write.use.declares
  );
}

function replaces(later: Branch, earlier: Branch): boolean {
  return (
    later.taken &&
    later.guard !== undefined &&
    isDefaultFor(earlier, later) &&
    contains(firstStatement(later.guard.side), later.write.node)
  );
}

/** The flag must mean one thing from the start of the write's function to its end. */
async function refuseUnsteadyFlag(sources: Sources, branch: Branch, uses: Occurrence[]): Promise<void> {
  const { write, flags, guard } = branch;
  const body = functionOf(write);
  const local = uses.filter(({ file, node }) => file === write.file && (!body || contains(body, node)));

  const start = startOf(guard?.statement ?? write.node);
  const exits = (body?.findAll({ rule: { regex: "^(return|goto)$" } }) ?? []).filter(
    (keyword) => startOf(keyword) < start && !contains(keyword.parent() ?? keyword, write.node),
  );
  const tested = local.find(
    ({ node, use }) => use.kind !== "parameter" && exits.some((exit) => startOf(node) < startOf(exit)),
  );
  if (tested) throw refusalAt(tested, `may end the function before \`${write.spelling}\` is set`);

  if (flags.length === 0) return;
  if (new Set(flags).size > 1) throw refusalAt(write, "is set under two different flags");
  const isOwn = local.some(({ use, spelling }) => use.kind === "parameter" && spelling === flags[0]);
  for (const occurrence of isOwn ? local : uses) {
    const { use, spelling } = occurrence;
    const copied =
      use.kind === "write" &&
      use.form === "member" &&
      use.value.kind === "name" &&
      use.value.name === spelling &&
      !use.value.qualifier;
    if (use.kind === "unknown" || use.kind === "lend")
      throw refusalAt(occurrence, `is the stated flag, and ${use.reason}`);
    if (use.kind === "write" && !copied) throw refusalAt(occurrence, "is the stated flag, and is itself assigned");
    await refuseMacroArgument(sources, occurrence);
  }
}

export async function outcomesUnder(
  sources: Sources,
  scope: Scope,
  writes: Occurrence<Write>[],
  condition: Condition | null,
): Promise<Outcome[]> {
  if (!condition) {
    const guarded = writes.find((write) => guardsOf(write).length > 0);
    if (guarded) throw refusalAt(guarded, OTHER_BRANCH);
    return writes.map((write) => ({ write, value: write.use.value }));
  }
  const flag = nameInAnyStyle(condition.names);
  const branches = writes.map((write) => readBranch(write, flag, condition.set));
  const uses: Occurrence[] = [];
  for await (const use of occurrencesOf(sources, scope, flag)) uses.push(use);

  for (const branch of branches) {
    await sources.pause();
    await refuseUnsteadyFlag(sources, branch, uses);
    // Otherwise the value of an earlier call, made with the flag the other way, could stay.
    if (
      !branch.taken &&
      !branches.some((other) => other.taken && (isOtherSideOf(other, branch) || isDefaultFor(other, branch)))
    ) {
      throw refusalAt(branch.write, "is set only when the stated condition does not hold");
    }
  }
  return branches.filter((branch) => branch.taken && !branches.some((other) => replaces(other, branch)));
}
