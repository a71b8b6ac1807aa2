import type { SgNode } from "@ast-grep/napi";
import { addTo } from "@/server/standards/text";
import { cached } from "../../cached";
import { fieldText, isKind } from "../languages/nodes";
import { CLASSES, nameOf } from "../languages/syntax";
import type { Scope } from "../source/scope";
import type { SourceFile } from "../source/source-file";
import type { Sources } from "../source/sources";
import { isUnit, unitsAround, type Place } from "./program";

const CONTAINERS =
  /^(module|program|source_file|translation_unit|preproc_(if|ifdef|else)|(field_)?declaration_list|(class|enum|interface)_body(_declarations)?|const_declaration)$/;

function isStatement(node: SgNode): boolean {
  const parent = node.parent();
  return CONTAINERS.test(String(parent?.kind())) || (isKind(parent, "block") && isKind(parent?.parent(), ...CLASSES));
}

/** For a node that is in no function. */
export function statementAround({ node }: Place): SgNode {
  return [node, ...node.ancestors()].find(isStatement) ?? node;
}

/** What stays the same when a function, a class or a statement is edited: its name, or else its opening words. */
function identityOf(place: Place): string {
  const { file, node } = place;
  const opening = node.text().replace(/^(export|pub|const|let|var) |^(#\s*define \w+)[^]*/g, "$2");
  const own = isUnit(file, node)
    ? `${/\w+\W*$/.exec(fieldText(node, "receiver"))?.[0] ?? ""}${nameOf(node)?.text()}()`
    : /^[^({=:;\n]*/.exec(opening)?.[0].trim();
  return [own, ...unitsAround(place).map((unit) => nameOf(unit)?.text())].join(" in ");
}

const indexes = new WeakMap<SourceFile, Map<string, SgNode[]>>();

function partsByIdentity(file: SourceFile): Map<string, SgNode[]> {
  const index = new Map<string, SgNode[]>();
  for (const pending = [file.root]; pending.length > 0;) {
    for (const node of pending.pop()?.namedChildren() ?? []) {
      pending.push(node);
      if (isUnit(file, node) || isStatement(node)) addTo(index, identityOf({ file, node }), node);
    }
  }
  return index;
}

function partsLike(file: SourceFile | undefined, identity: string): SgNode[] {
  return (file && cached(indexes, file, partsByIdentity).get(identity)) ?? [];
}

const firstLine = (node: SgNode): string => node.text().split("\n", 1)[0] ?? "";

/** Compares one tree with another: the tree before a change with the one after it, or the other way round. */
export class History {
  constructor(
    private readonly here: Sources,
    private readonly there: Sources,
    private readonly changed: ReadonlySet<string>,
    private readonly scope: Scope,
  ) {}

  /** Whether the other tree has this function, class or statement, edited or not. It may have moved between files. */
  async has(part: Place): Promise<boolean> {
    const { file, node } = part;
    if (!this.changed.has(file.path)) return true;
    const identity = identityOf(part);
    const [ours, theirs] = [partsLike(file, identity), partsLike(await this.there.fileAt(file.path), identity)];
    if (theirs.length >= ours.length && theirs.length > 0) return true;
    // An overload, or one more statement of a kind, is known by its first line.
    const alike = (each: SgNode): boolean => firstLine(each) === firstLine(node);
    if (theirs.length > 0) return theirs.filter(alike).length >= ours.filter(alike).length;
    const word = /\w+(?=\W*( in |$))/.exec(identity)?.[0] ?? "";
    for (const path of this.changed) {
      if (!this.scope.includes(path) || !(await this.there.textAt(path)).includes(word)) continue;
      const had = partsLike(await this.there.fileAt(path), identity).length;
      if (had > 0 && had > partsLike(await this.here.fileAt(path), identity).length) return true;
    }
    return false;
  }

  /** Whether the other tree has these words in the same file. */
  async hasText({ file, node }: Place): Promise<boolean> {
    if (!this.changed.has(file.path)) return true;
    const text = await this.there.textAt(file.path);
    return text
      .split(node.text())
      .slice(1)
      .some((after) => !/^\w/.test(after));
  }
}
