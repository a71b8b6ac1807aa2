import type { SgNode } from "@ast-grep/napi";
import { anyKind, isSame, partsOf } from "../../predicates/languages/nodes";
import { FUNCTIONS, isFunction, namesIn } from "./syntax";
import { ANY, plain, titleOf, withPlaceholders } from "./title";

const SUITE_WORD = /^(\w+\.)?[xf]?(describe|suite|context)\b/;
export const RUNNER_WORD = /^(\w+\.)?[xf]?(describe|suite|context|it|test|specify)\b/;

/** A call that declares a test or a suite. */
export interface Declaration {
  file: string;
  isSuite: boolean;
  title: string;
  /** Its title, after those of the suites that enclose it in the source. */
  fullTitle: string;
  outer: Declaration | undefined;
  /** The names by which it is called and given options. */
  uses: string[];
}

function declarationAt(call: SgNode, file: string, outer: Declaration | undefined): Declaration | null {
  const [callee, [first, ...rest]] = [call.field("function"), partsOf(call.field("arguments"))];
  if (!callee || !first || isFunction(first) || isSame(call.parent()?.field("function"), call)) return null;
  const called = namesIn(callee);
  const [written, word] = [titleOf(first), called.join(".")];
  // A project's own `eachCodec("reads", …)` may declare a test. `pattern.test(text)` does not.
  const declares = RUNNER_WORD.test(word)
    ? rest.length > 0 || (written !== ANY && !word.endsWith(".test"))
    : rest.some(isFunction) && (written !== ANY || !callee.is("member_expression"));
  if (!declares) return null;
  const title = plain(/\b(each|for)\b/.test(word) ? withPlaceholders(written) : written);
  const fullTitle = plain(`${outer?.fullTitle ?? ""} ${title}`);
  return { file, isSuite: SUITE_WORD.test(word), title, fullTitle, outer, uses: [...called, ...rest.flatMap(namesIn)] };
}

/** By the id of each call's node, outermost first. */
export function declarationsIn(root: SgNode, file: string): Map<number, Declaration> {
  const found = new Map<number, Declaration>();
  const hasBody = { has: { field: "arguments", has: anyKind(FUNCTIONS) } };
  const isKnown = { has: { field: "function", regex: RUNNER_WORD.source } };
  for (const call of root.findAll({ rule: { kind: "call_expression", any: [hasBody, isKnown] } })) {
    const enclosing = call.ancestors().flatMap((node) => (node.is("arguments") ? (node.parent() ?? []) : []));
    const declaration = declarationAt(call, file, enclosing.map((node) => found.get(node.id())).find(Boolean));
    if (declaration) found.set(call.id(), declaration);
  }
  return found;
}
