import { posix } from "node:path";
import type { SgNode } from "@ast-grep/napi";
import { cached } from "../../cached";
import { contains, enclosing, fieldText, hasToken, isKind, isSame } from "../languages/nodes";
import { FUNCTION_NAME, LOOP_VARIABLE, UNPACKED } from "../languages/roles";
import {
  ARGUMENTS,
  CLASSES,
  ENTRIES,
  assignmentTo,
  isName,
  isSelf,
  lastName,
  nameOf,
  qualifierOf,
} from "../languages/syntax";
import { countMentions, exactName, type Name } from "../names";
import { isHeldBy } from "../source/constants";
import { importLines } from "../source/imports";
import { occurrencesIn, type Occurrence } from "../source/occurrences";
import type { Scope } from "../source/scope";
import type { SourceFile } from "../source/source-file";
import type { Sources } from "../source/sources";

export interface Place {
  file: SourceFile;
  node: SgNode;
}

/** These publish a name, or ask whether it exists. None takes its value. */
const MERE_MENTIONS = [
  "global_statement",
  "nonlocal_statement",
  "export_specifier",
  "preproc_ifdef",
  "preproc_defined",
];
const IMPORTS = ["import_statement", "import_from_statement", "import_declaration", "use_declaration"];

export function keyOf({ file, node }: Place): string {
  return `${file.path}:${node.id()}`;
}

/** A function or a class. */
export function isUnit({ language }: SourceFile, node: SgNode | null | undefined): boolean {
  return isKind(node, ...language.functions, ...CLASSES);
}

/** The functions and classes around a node, innermost first. A name lies outside the one that it names. */
export function unitsAround({ file, node }: Place): SgNode[] {
  return node
    .ancestors()
    .filter((each) => isUnit(file, each) && !isSame(nameOf(each), node))
    .filter((each) => !isKind(each, "struct_specifier", "class_specifier") || each.field("body"));
}

export function functionAround(place: Place): SgNode | undefined {
  return unitsAround(place).find((unit) => !isKind(unit, ...CLASSES));
}

export function classAround(place: Place): SgNode | undefined {
  return unitsAround(place).find((unit) => isKind(unit, ...CLASSES));
}

/** The function or class that this name defines. */
export function unitNamedBy({ file, node }: Place): SgNode | undefined {
  const assigned = assignmentTo(node) ?? (isKind(node.parent(), "pair") ? node.parent() : undefined);
  return [...node.ancestors().slice(0, 4), assigned?.field("value"), assigned?.field("right")].find(
    (each): each is SgNode =>
      Boolean(each?.field("body") ?? isKind(each, "type_spec")) &&
      isUnit(file, each) &&
      !isKind(each, "impl_item") &&
      isSame(each && nameOf(each), node),
  );
}

/** An object key or a keyword argument: it spells a name, and refers to nothing. */
export function isKey({ use, node, target }: Occurrence): boolean {
  return use.kind === "write" && use.form === "member" && !use.declares && isSame(node, target) && !assignmentTo(node);
}

function isDeclaration(occurrence: Occurrence): boolean {
  const { use, node, file, spelling } = occurrence;
  if (qualifierOf(node)) return false;
  if (unitNamedBy(occurrence) || use === FUNCTION_NAME || use === LOOP_VARIABLE || use === UNPACKED) return true;
  if (use.kind !== "write") return use.kind === "declare" || use.kind === "parameter";
  if (isKey(occurrence)) return false;
  if (file.language.family !== "python") return Boolean(use.declares) || use.form !== "variable";
  const outer = new RegExp(String.raw`^\s*(global|nonlocal)\b.*\b${spelling}\b`, "m");
  return !outer.test(functionAround(occurrence)?.text() ?? "");
}

function scopeOf(declaration: Occurrence): SgNode {
  const isTextual = declaration.use.kind === "write" && declaration.use.textual;
  return (isTextual ? undefined : unitsAround(declaration)[0]) ?? declaration.file.root;
}

/** What another file calls this one. */
export function moduleNameOf({ path, language }: SourceFile): string {
  const { name, dir } = posix.parse(path);
  return language.sharesConstants === "folder" || /^(index|__init__|mod)$/.test(name) ? posix.basename(dir) : name;
}

/** The `#` of a private member is no part of its name. */
function nameSpelled(spelling: string): Name {
  return exactName(spelling.replace(/^#/, ""));
}

function importsBoth(file: SourceFile, ...words: string[]): boolean {
  return importLines(file.text).some((line) => words.every((word) => line.has(word)));
}

/** Resolves names, as far as that can be done without types. */
export class Program {
  private readonly found = new Map<string, Occurrence[]>();
  private readonly declared = new Map<string, Occurrence[]>();

  constructor(
    readonly sources: Sources,
    readonly scope: Scope,
  ) {}

  /** In the languages that share names with `from`. */
  async occurrences(spelling: string, from: SourceFile): Promise<Occurrence[]> {
    const all: Occurrence[][] = [];
    for await (const file of this.sources.searching(this.scope, nameSpelled(spelling))) {
      if (file.language.family === from.language.family) all.push(this.inFile(file, spelling));
    }
    return all.flat();
  }

  /** The declaration that a bare name has in its own file. */
  declarationOf({ file, node }: Place, spelling = node.text()): Occurrence | undefined {
    const key = `${file.path}:${spelling}`;
    const declarations = cached(this.declared, key, () => this.inFile(file, spelling).filter(isDeclaration));
    const scopes = unitsAround({ file, node }).filter(
      (unit, depth) => depth === 0 || file.language.seesMembersBare || !isKind(unit, ...CLASSES),
    );
    for (const scope of [...scopes, file.root]) {
      const declaration = declarations.find((each) => isSame(scopeOf(each), scope));
      if (declaration) return declaration;
    }
    return undefined;
  }

  /** Whether it is found through an object, whose type is not known. */
  isMember(definition: Place): boolean {
    const { node } = definition;
    if (qualifierOf(node) || isKind(node, "field_identifier", "property_identifier")) return true;
    const declaration = this.declarationOf(definition);
    return declaration ? isKind(scopeOf(declaration), ...CLASSES) : isKind(node.parent(), "keyword_argument");
  }

  /** Wherever else the variable, member, function or class with this name is named. */
  async referencesTo(definition: Place, spelling = definition.node.text()): Promise<Occurrence[]> {
    const { file } = definition;
    const declaration = this.declarationOf(definition, spelling);
    const home = declaration && scopeOf(declaration);
    const asMember = this.isMember(definition) || spelling !== definition.node.text();
    const isLocal = !asMember && isKind(home, ...file.language.functions);
    const references: Occurrence[] = [];
    for (const other of isLocal ? this.inFile(file, spelling) : await this.occurrences(spelling, file)) {
      await this.sources.pause();
      if (other.file === file && isSame(other.node, definition.node)) continue;
      if (isKey(other) || other.use.kind === "import" || isKind(other.node.parent(), ...MERE_MENTIONS)) continue;
      if (enclosing(other.node, IMPORTS)) {
        const alias = other.node.parent()?.field("alias") ?? other.node.parent()?.parent()?.field("alias");
        if (alias && alias.text() !== spelling && !asMember && importsBoth(other.file, spelling, moduleNameOf(file)))
          references.push(...this.inFile(other.file, alias.text()).filter(({ node }) => !enclosing(node, IMPORTS)));
        continue;
      }
      if (isDeclaration(other) && !(other.use.kind === "write" && !other.use.declares)) continue;
      if (asMember ? this.mayBeMember(other, definition) : await this.isVariable(other, definition, home))
        references.push(other);
    }
    return references;
  }

  /** The functions of the program that a call to this name may run. */
  async functionsNamed(callee: Place): Promise<Place[]> {
    const qualifier = qualifierOf(callee.node);
    return (await this.occurrences(callee.node.text(), callee.file)).flatMap((each) => {
      const unit = unitNamedBy(each);
      if (!unit || isKind(unit, ...CLASSES)) return [];
      const fits = this.isMember(each)
        ? this.mayBeMember(callee, each)
        : !qualifier || this.namesModule(callee.file, qualifier, each);
      return fits ? [{ file: each.file, node: unit }] : [];
    });
  }

  private inFile(file: SourceFile, spelling: string): Occurrence[] {
    return cached(this.found, `${file.path}:${spelling}`, () =>
      occurrencesIn(file, nameSpelled(spelling), file.language.typeNames).filter((each) => each.spelling === spelling),
    );
  }

  private namesModule(user: SourceFile, qualifier: SgNode, definition: Place): boolean {
    const [module, written] = [moduleNameOf(definition.file), lastName(qualifier)?.text() ?? qualifier.text()];
    if (/^(crate|super|self)$/.test(written)) return user.language.family === "rust";
    if (isHeldBy(definition, written) || importsBoth(user, written, module)) return true;
    return importLines(qualifier.text()).some((line) => line.has(module));
  }

  private async isVariable(other: Occurrence, definition: Place, home: SgNode | undefined): Promise<boolean> {
    const { file, node, spelling } = other;
    if (isKind(node, ...file.language.strings)) return false;
    const qualifier = qualifierOf(node);
    const isShared = !home || isSame(home, definition.file.root);
    if (qualifier) return isShared && this.namesModule(file, qualifier, definition);
    const own = this.declarationOf(other, spelling);
    if (file === definition.file) return isSame(own && scopeOf(own), home);
    if (!isShared || (own && !(own.use.kind === "declare" && isSame(scopeOf(own), file.root)))) return false;
    if (this.inFile(file, spelling).some(({ node }) => enclosing(node, IMPORTS))) return true;
    const { sharesConstants, seesMembersBare } = file.language;
    if (sharesConstants === "headers") {
      if (/\.h\w*$/.test(definition.file.path))
        return (await this.sources.imports(this.scope)).some((line) => line.has(moduleNameOf(definition.file)));
      return !definition.node.ancestors().some((each) => hasToken(each, "static", "#define"));
    }
    const sharesFolder = sharesConstants === "folder" || seesMembersBare;
    if (sharesFolder && posix.dirname(file.path) === posix.dirname(definition.file.path)) return true;
    return importsBoth(file, moduleNameOf(definition.file));
  }

  /** `sys.version` and `Build.VERSION` belong to what they name, whatever else has such a member. */
  private isModuleOrClass({ file, node }: Place): boolean {
    if (!isName(node) || this.declarationOf({ file, node })) return false;
    if (node.text() === "process" || (file.language.family !== "go" && /^[A-Z][a-z]/.test(node.text()))) return true;
    const name = node.text().replaceAll("$", "\\$");
    return new RegExp(String.raw`^import (\* as )?${name}\b|^(import )?\s*"([^"\n]*/)?${name}"$`, "m").test(file.text);
  }

  private mayBeMember(other: Place, definition: Place): boolean {
    const { file, node } = other;
    const qualifier = qualifierOf(node);
    if (qualifier && !isSelf(qualifier))
      return !this.isModuleOrClass({ file, node: qualifier }) || this.namesModule(file, qualifier, definition);
    if (!qualifier) {
      if (isKind(node, ...file.language.strings)) return isKind(node.parent(), ...ARGUMENTS);
      const own = this.declarationOf(other);
      if (!own && importsBoth(file, node.text(), moduleNameOf(definition.file))) return true;
      if (own ? !isKind(scopeOf(own), ...CLASSES) : !file.language.seesMembersBare) return false;
    }
    const [user, owner] = [other, definition].map(classAround);
    const holder = qualifierOf(definition.node);
    const isForeign = holder ? !isSelf(holder) : isKind(definition.node.parent(), ...ENTRIES);
    if (!user || !owner || isForeign || (file === definition.file && contains(owner, node))) return true;
    // Another class has the member only by descent.
    const descends = (heir: SgNode, parent: SgNode): boolean =>
      countMentions(heir.text().replace(fieldText(heir, "body"), ""), exactName(nameOf(parent)?.text() ?? "")) > 0;
    return descends(user, owner) || descends(owner, user);
  }
}
