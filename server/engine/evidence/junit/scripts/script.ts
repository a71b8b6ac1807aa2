import type { SgNode } from "@ast-grep/napi";
import { parseWith } from "../../predicates/languages/grammars";
import { anyKind, isKind, partsOf } from "../../predicates/languages/nodes";
import { declarationsIn, RUNNER_WORD, type Declaration } from "./declarations";
import { isSwitchedOff, NAMES } from "./syntax";
import { ANY } from "./title";

/** What makes a runner report a pass that is none. */
export type Mark = "fails" | "todo" | "retry";

export const MARKS = new Map<string, Mark>([
  ["fails", "fails"],
  ["failing", "fails"],
  ["expectFailure", "fails"],
  ["todo", "todo"],
  ["retry", "retry"],
  ["retries", "retry"],
  ["retryTimes", "retry"],
]);
export const MARK_WORD = new RegExp(`\\b(${[...MARKS.keys()].join("|")})\\b`);

export interface Script {
  declarations: Declaration[];
  /** Names that stand for a mark: `const known = it.fails`, or a function that calls it. */
  aliases: [name: string, mark: Mark][];
  /** It turns retries on outside any suite. */
  retries: "file" | "run" | null;
}

/** `this.retries(2)`, `it(…).retries(2)` or `jest.retryTimes(2)` */
function isRetryCall(word: SgNode): boolean {
  const [member, call] = word.ancestors();
  if (!/^retr(ies|yTimes)$/.test(word.text()) || !member?.is("member_expression") || !call?.is("call_expression"))
    return false;
  return !/^0?$/.test(partsOf(call.field("arguments"))[0]?.text() ?? "");
}

/** Tests use these words for other things too. */
function canMark(word: SgNode): boolean {
  const holder = word.ancestors().find((node) => !isKind(node, "string", "ternary_expression"));
  if (!holder || isSwitchedOff(holder)) return false;
  if (isKind(holder, "pair", "object")) return /^(fails|expectFailure|retry)$/.test(word.text());
  return isKind(holder, "member_expression", "subscript_expression") && RUNNER_WORD.test(holder.text());
}

function namesDefinedBy(nodes: SgNode[]): string[] {
  const names = nodes.flatMap(
    (node) => node.field(node.is("pair") ? "key" : node.is("assignment_expression") ? "left" : "name") ?? [],
  );
  return names.flatMap((name) => /^[\w$.]*?([\w$]+)$/.exec(name.text())?.[1] ?? []);
}

/** Reads what a JavaScript or TypeScript file declares, without running it. */
export async function readScript(file: string, text: string): Promise<Script> {
  const root = await parseWith(/\.[cm]?ts$/.test(file) ? "TypeScript" : "Tsx", text);
  const byCall = declarationsIn(root, file);
  const declarationOf = (nodes: SgNode[]): Declaration | undefined =>
    nodes.map((node) => byCall.get(node.id())).find(Boolean);
  const script: Script = { declarations: [...byCall.values()], aliases: [], retries: null };

  for (const word of root.findAll({ rule: { ...anyKind(NAMES), regex: `^${MARK_WORD.source}$` } })) {
    const [mark, ancestors, retries] = [MARKS.get(word.text()), word.ancestors(), isRetryCall(word)];
    const renamed = ancestors[0]?.is("pair_pattern") && ancestors[0].field("value")?.text();
    if (mark && renamed) script.aliases.push([renamed, mark]);
    if (!mark || !(retries || canMark(word))) continue;

    // A test with a title of its own keeps its mark. One that takes its title from a caller lends the mark to the caller.
    const keeper = ancestors.findIndex((node) => byCall.get(node.id())?.title.includes(ANY) === false);
    const names = namesDefinedBy(keeper < 0 ? ancestors : ancestors.slice(0, keeper));
    script.aliases.push(...names.filter((name) => !MARKS.has(name)).map((name): [string, Mark] => [name, mark]));
    if (!retries) continue;
    const chained = ancestors[0]?.findAll({ rule: { kind: "call_expression" } }) ?? [];
    const retried = declarationOf([...chained, ...ancestors]);
    if (word.text() === "retryTimes") script.retries = "file";
    else if (retried) retried.uses.push("retries");
    else if (names.length === 0 || names.includes("mochaHooks")) script.retries = "run";
  }
  return script;
}
