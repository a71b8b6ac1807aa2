import type { SgNode } from "@ast-grep/napi";
import type { Language, Role, Use, Write } from "../languages/language";
import { anyKind, isKind, kindOf } from "../languages/nodes";
import { ALIASED, IN_STRING, READ, UNPACKED, roleIn, unknown } from "../languages/roles";
import type { Name } from "../names";
import { Refusal } from "../refusal";
import type { Scope } from "./scope";
import { lineOf, type SourceFile } from "./source-file";
import type { Sources } from "./sources";

export interface Occurrence<U extends Use = Use> {
  file: SourceFile;
  node: SgNode;
  /** The name with whatever qualifies it: `self.mode`. */
  target: SgNode;
  spelling: string;
  use: U;
}

export function isWrite(occurrence: Occurrence): occurrence is Occurrence<Write> {
  return occurrence.use.kind === "write";
}

/** `reason` follows the name. */
export function refusalAt(
  at: Pick<Occurrence, "file" | "node" | "spelling">,
  reason: string,
  why?: Refusal["why"],
): Refusal {
  return new Refusal(`\`${at.spelling}\` ${reason}`, [lineOf(at.file, at.node)], why);
}

const CHANGED_IN_PART: Use = { kind: "share", reason: "has a part of it assigned or deleted" };

/** What the use of a holder, or of a part, means for the thing itself. */
function carried(step: "holder" | "part", use: Use): Use {
  if (step === "part") return ["read", "share", "return", "export"].includes(use.kind) ? READ : CHANGED_IN_PART;
  return use.kind === "write" ? UNPACKED : use.kind === "read" ? ALIASED : use;
}

function follow(start: SgNode, first: Role | undefined, language: Language): Pick<Occurrence, "use" | "target"> {
  const steps: ("holder" | "part")[] = [];
  let [node, target, role] = [start, start, first];
  while (role?.kind === "same" || role?.kind === "holder" || role?.kind === "part") {
    node = node.parent() ?? node;
    if (role.kind !== "same") steps.push(role.kind);
    if (steps.length === 0) target = node;
    role = roleIn(language.roles, node);
  }
  const use =
    role ?? unknown(`is used in a way that no predicate reads (${kindOf(node.parent()).replaceAll("_", " ")})`);
  return { target, use: steps.reduceRight<Use>((outer, step) => carried(step, outer), use) };
}

function inString(file: SourceFile, node: SgNode, name: Name): Occurrence[] {
  const spelling = /^\w{0,2}["'`]+([^"'`]*)["'`]+$/.exec(node.text())?.[1];
  if (!spelling || !name.matches(spelling)) return [];
  const role = roleIn(file.language.stringRoles, node) ?? IN_STRING;
  const { use, target } = follow(node, role, file.language);
  const keyed = role.kind === "same" && use.kind === "write";
  return [{ file, node, target, spelling, use: keyed ? unknown("is assigned through a string key") : use }];
}

function inUnparsedCode(file: SourceFile, node: SgNode, name: Name): Occurrence[] {
  const code = node.text().replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\/\/.*/g, "");
  const { use, target } = follow(node, roleIn(file.language.roles, node), file.language);
  return [...code.matchAll(name.mention)].map(({ 0: spelling, index }) => {
    const assigned = /^\s*(\[[^\]]*\]\s*)?=(?!=)/.test(code.slice(index + spelling.length));
    return { file, node, target, spelling, use: assigned ? unknown("is assigned by a macro") : use };
  });
}

function classify(file: SourceFile, node: SgNode, name: Name): Occurrence[] {
  const { language } = file;
  if (isKind(node, ...language.strings)) return inString(file, node, name);
  if (isKind(node, ...(language.unparsed ?? []))) return inUnparsedCode(file, node, name);
  const spelling = node.text().replace(/^r#/, "");
  return name.matches(spelling)
    ? [{ file, node, spelling, ...follow(node, roleIn(language.roles, node), language) }]
    : [];
}

export function nodesNaming(root: SgNode, kinds: readonly string[], name: Name): SgNode[] {
  return root.findAll({ rule: { ...anyKind(kinds), regex: name.prefilter } });
}

function occurrencesAt(file: SourceFile, node: SgNode, name: Name): Occurrence[] {
  const found = classify(file, node, name);
  return found.length > 0 && file.language.isTestCode?.(node) ? [] : found;
}

function candidatesIn({ root, language }: SourceFile, name: Name, moreKinds: readonly string[] = []): SgNode[] {
  return nodesNaming(root, [...language.names, ...language.strings, ...(language.unparsed ?? []), ...moreKinds], name);
}

export function occurrencesIn(file: SourceFile, name: Name, moreKinds?: readonly string[]): Occurrence[] {
  return candidatesIn(file, name, moreKinds).flatMap((node) => occurrencesAt(file, node, name));
}

/** Every occurrence of a name in scope, in order of path and position. */
export async function* occurrencesOf(sources: Sources, scope: Scope, name: Name): AsyncGenerator<Occurrence> {
  for await (const file of sources.mentioning(scope, name)) {
    for (const node of candidatesIn(file, name)) {
      await sources.pause();
      yield* occurrencesAt(file, node, name);
    }
  }
}
