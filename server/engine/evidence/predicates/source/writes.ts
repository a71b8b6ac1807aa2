import { posix } from "node:path";
import type { SgNode } from "@ast-grep/napi";
import { groupBy } from "@/server/platform/collections";
import type { DeclaredType, Write } from "../languages/language";
import { enclosing, fieldText, isKind, isSame } from "../languages/nodes";
import { CLASSES } from "../languages/syntax";
import { exactName, type Name } from "../names";
import { isWrite, occurrencesOf, refusalAt, type Occurrence } from "./occurrences";
import { refuseBuildFlags, refuseTokenPasting } from "./preprocessing";
import { refuseUnnamedField } from "./records";
import type { Scope } from "./scope";
import { type SourceFile } from "./source-file";
import type { Sources } from "./sources";

const MOST_WRITES = 200;

/** All that a scope does with one name, when nothing but `writes` can give it a value. */
export interface Survey {
  writes: Occurrence<Write>[];
  occurrences: Occurrence[];
  types: DeclaredType[];
}

export function functionOf({ node, file }: Occurrence): SgNode | undefined {
  return enclosing(node, file.language.functions);
}

export function inSameFunction(one: Occurrence, other: Occurrence): boolean {
  return one.file === other.file && isSame(functionOf(one), functionOf(other));
}

function isModule(path: string, module: string, importer: string): boolean {
  const stem = path.replace(/\.\w+$/, "");
  const names = [stem, stem.replace(/(^|\/)(index|__init__|mod|lib|main)$/, "")];
  if (!module.startsWith(".")) return names.some((name) => `/${name}`.endsWith(`/${module}`));
  return names.includes(posix.join(posix.dirname(importer), module).replace(/\/$/, "").replace(/^\.$/, ""));
}

/** The module must write the name, or import it in its turn from one that does. */
function importIsFollowed(imported: Occurrence, all: Occurrence[], seen: Occurrence[] = []): boolean {
  const { use, file, spelling } = imported;
  if (use.kind !== "import" || seen.includes(imported)) return false;
  return all.some(
    (other) =>
      other.spelling === spelling &&
      other.file !== file &&
      other.file.language.family === file.language.family &&
      isModule(other.file.path, use.module, file.path) &&
      (isWrite(other) ? !functionOf(other) : importIsFollowed(other, all, [...seen, imported])),
  );
}

function isConstructor(node: SgNode | undefined): boolean {
  return isKind(node, "constructor_declaration") || fieldText(node, "name") === "constructor";
}

function isAssigned(declaration: Occurrence, writes: Occurrence<Write>[]): boolean {
  return writes.some(
    (write) =>
      write.spelling === declaration.spelling &&
      !write.use.declares &&
      (inSameFunction(write, declaration) ||
        (write.file === declaration.file && !functionOf(declaration) && isConstructor(functionOf(write)))),
  );
}

export async function refuseMacroArgument(sources: Sources, occurrence: Occurrence): Promise<void> {
  if (!occurrence.file.language.hasTextualMacros) return;
  for (const call of occurrence.node.ancestors().filter((ancestor) => isKind(ancestor, "call_expression"))) {
    const callee = fieldText(call, "function");
    if (/^[A-Z_][A-Z\d_]*$/.test(callee) || (await sources.macros()).has(callee)) {
      throw refusalAt(occurrence, `is passed to the macro \`${callee}\`, which may change it`);
    }
  }
}

/** In a file with a write, and in one that names the module or class of a write. */
async function refuseReflection(sources: Sources, scope: Scope, writes: Occurrence<Write>[]): Promise<void> {
  const seen = new Set<SourceFile>();
  const refuseIn = (file: SourceFile, spelling: string, afar: boolean): void => {
    const found = !seen.has(file) && file.language.findReflection?.(file.root, afar);
    seen.add(file);
    if (found)
      throw refusalAt(
        { file, node: found, spelling },
        "may be set without being named, by reflection or a wildcard import",
      );
  };
  for (const { file, spelling } of writes) refuseIn(file, spelling, false);
  for (const write of writes) {
    const { file, node, use, spelling } = write;
    const isLocal = functionOf(write) && use.form !== "member" && file.language.family === "python";
    if (!file.language.findReflection || isLocal || (use.declares && use.form === "constant")) continue;
    const holder = fieldText(enclosing(node, CLASSES), "name") || posix.parse(file.path).name;
    for await (const other of sources.searching(scope, exactName(holder))) {
      if (other.language.family === file.language.family) refuseIn(other, spelling, true);
    }
  }
}

export async function surveyWrites(sources: Sources, scope: Scope, name: Name): Promise<Survey> {
  const occurrences: Occurrence[] = [];
  for await (const occurrence of occurrencesOf(sources, scope, name)) {
    if (occurrence.use.kind === "unknown") throw refusalAt(occurrence, occurrence.use.reason);
    if (occurrence.use.kind === "parameter") throw refusalAt(occurrence, "is a parameter, so a caller sets it");
    occurrences.push(occurrence);
  }
  const writes = occurrences.filter(isWrite);
  const excess = writes[MOST_WRITES];
  if (excess) throw refusalAt(excess, `is written in more than ${MOST_WRITES} places`);
  const types: DeclaredType[] = [];
  if (writes.length === 0) return { writes, occurrences, types };

  const bySpelling = groupBy(writes, ({ spelling }) => spelling);
  for (const occurrence of occurrences) {
    await sources.pause();
    const { use, spelling } = occurrence;
    const isOnly = (...allowed: Write["form"][]): boolean =>
      bySpelling.get(spelling)?.every((write) => allowed.includes(write.use.form)) ?? false;
    if (use.kind === "lend" && !isOnly("constant", "symbol")) throw refusalAt(occurrence, use.reason);
    if (use.kind === "import" && !importIsFollowed(occurrence, occurrences))
      throw refusalAt(occurrence, "is imported from a module that is not in scope");
    if (use.kind === "declare" && use.empty && !isAssigned(occurrence, writes))
      throw refusalAt(occurrence, "is declared with no value, and may keep its default");
    if (use.kind === "write" || use.kind === "declare") {
      if (use.type) types.push(use.type);
      await refuseUnnamedField(sources, scope, occurrence, use.owners ?? [], writes);
    } else if (!isOnly("symbol")) {
      await refuseMacroArgument(sources, occurrence);
    }
  }
  await refuseReflection(sources, scope, writes);
  await refuseBuildFlags(sources, writes);
  await refuseTokenPasting(sources, scope, writes);
  return { writes, occurrences, types };
}
