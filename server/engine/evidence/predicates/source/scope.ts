import { readlink } from "node:fs/promises";
import { join, posix } from "node:path";
import picomatch from "picomatch";
import { indexBy } from "@/server/platform/collections";
import { isTestFile } from "../../test-files";
import { extensionOf, isProgram } from "../languages/registry";
import { Refusal } from "../refusal";

/** Paths are relative to `root`. `files` are regular files; `links` are symbolic links, which are never followed. */
export interface SourceTree {
  root: string;
  files: readonly string[];
  links: readonly string[];
  /** Submodules that are not checked out. */
  emptySubmodules?: readonly string[];
  /** How the tree differs from the one before it. */
  change?: {
    added: readonly string[];
    /** Edited or deleted. */
    altered: readonly string[];
    readEarlier(paths: readonly string[]): Promise<Uint8Array[]>;
  };
}

export interface Scope {
  includes(path: string): boolean;
  /** Whether a folder at this path could hold a file in scope. */
  mayEnter(path: string): boolean;
}

const DOCUMENT = /\.(md|rst|txt|adoc|pdf|png|jpe?g|gif|svg|ico|json|ya?ml|toml|lock|pem|crt)$/i;

const ASIDE_FOLDER = /(^|\/)_?(docs?|documentation|examples?|samples?|demos?|tutorials?|bench(es|marks?)?)\//i;
/** Below these, `example` or `docs` is the name of a package: `com/example`. */
const PACKAGE_ROOT = /(^|\/)(src|com|org|internal|pkg)\/.*/;
const PACKAGING = /(^|\/)(setup|noxfile|conanfile)\.py$/;

/** A test, a document, an example or a packaging script. */
function isAside(path: string): boolean {
  return isTestFile(path) || ASIDE_FOLDER.test(path.replace(PACKAGE_ROOT, "")) || PACKAGING.test(path);
}

export const NOT_ASIDE: Scope = {
  includes: (path) => !isAside(path),
  mayEnter: (path) => !isAside(`${path}/`),
};

/** What lies aside is part of the program all the same when the program imports it. */
export function ownProgram(files: readonly string[], imports: readonly ReadonlySet<string>[]): Scope {
  const linesWith = indexBy(imports, (line) => line);
  const isImported = (path: string): boolean => {
    const { dir, name, ext } = posix.parse(path);
    const isPackage = /^(index|__init__)$/.test(name) || (ext === ".go" && !name.endsWith("_test"));
    const words = `${posix.basename(dir)}/${isPackage ? "" : name}`.match(/[\w$-]+/g) ?? [];
    return linesWith.get(words[0] ?? "")?.some((line) => words.every((word) => line.has(word))) ?? false;
  };
  const imported = new Set(files.filter((path) => isProgram(path) && isAside(path) && isImported(path)));
  return { ...NOT_ASIDE, includes: (path) => imported.has(path) || !isAside(path) };
}

export function anyOf(scopes: readonly Scope[]): Scope {
  return {
    includes: (path) => scopes.some((scope) => scope.includes(path)),
    mayEnter: (path) => scopes.some((scope) => scope.mayEnter(path)),
  };
}

function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

function scopeOfPattern(written: string, program: Scope): Scope {
  const pattern = posix.normalize(written).replace(/\/$/, "").replace(/^\.$/, "");
  const { base, glob } = picomatch.scan(pattern);
  const matches = glob ? picomatch([pattern, `${pattern}/**`], { dot: true }) : () => false;
  // Tests, documents and examples count only where the binding itself points into them.
  const takesTests = isTestFile(base) || isTestFile(`${base}/`);
  const takesAside = isAside(base) || isAside(`${base}/`);
  const takes = (path: string): boolean => takesTests || (takesAside && !isTestFile(path));
  return {
    includes: (path) => (isWithin(path, pattern) || matches(path)) && (takes(path) || program.includes(path)),
    mayEnter: (path) => isWithin(base, path) || (isWithin(path, base) && (takes(`${path}/`) || program.mayEnter(path))),
  };
}

/** Patterns are globs, paths or folders; one that begins with "!" leaves files out. */
export function scopeOf(program: Scope, patterns: readonly string[] = []): Scope {
  const scopes = (written: string[]): Scope => anyOf(written.map((pattern) => scopeOfPattern(pattern, program)));
  const listed = patterns.filter((pattern) => !pattern.startsWith("!"));
  const wanted = listed.length > 0 ? scopes(listed) : program;
  const unwanted = scopes(patterns.filter((pattern) => pattern.startsWith("!")).map((pattern) => pattern.slice(1)));
  return { ...wanted, includes: (path) => wanted.includes(path) && !unwanted.includes(path) };
}

async function mayHideSource(tree: SourceTree, scope: Scope, link: string): Promise<boolean> {
  if (DOCUMENT.test(link) || !(isProgram(link) ? scope.includes(link) : scope.mayEnter(link))) return false;
  const written = await readlink(join(tree.root, link));
  // A ".." after a name may climb out of another link, so its text does not say where it leads.
  if (posix.isAbsolute(written) || /[^./][^/]*\/\.\.(\/|$)/.test(written)) return true;
  const target = posix.join(posix.dirname(link), written).replace(/\/$/, "");
  if (tree.files.includes(target))
    return isProgram(link) && !(scope.includes(target) && extensionOf(target) === extensionOf(link));
  const inside = tree.files.filter((file) => isWithin(file, target));
  if (inside.length === 0 || tree.links.some((other) => isWithin(other, target))) return true;
  return inside.some(
    (file) => isProgram(file) && !scope.includes(file) && scope.includes(link + file.slice(target.length)),
  );
}

/** A link is harmless when all the source behind it is in scope under its own name. */
export async function refuseHiddenSource(tree: SourceTree, scope: Scope): Promise<void> {
  const submodule = tree.emptySubmodules?.find((path) => scope.mayEnter(path));
  if (submodule) throw new Refusal(`the submodule \`${submodule}\` is not checked out, and may hold source`);
  for (const link of tree.links) {
    if (await mayHideSource(tree, scope, link))
      throw new Refusal(`\`${link}\` is a symbolic link that may hide source`);
  }
}
