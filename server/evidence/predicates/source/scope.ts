import { readlink } from "node:fs/promises";
import { join, posix } from "node:path";
import picomatch from "picomatch";
import { isTestFile } from "@/server/evidence/test-files";
import { extensionOf, isProgram } from "../languages/registry";
import { Refusal } from "../refusal";

/** Paths are relative to `root`. `files` are regular files; `links` are symbolic links, which are never followed. */
export interface SourceTree {
  root: string;
  files: readonly string[];
  links: readonly string[];
}

export interface Scope {
  includes(path: string): boolean;
  /** Whether a folder at this path could hold a file in scope. */
  mayEnter(path: string): boolean;
}

const DOCUMENT = /\.(md|rst|txt|adoc|pdf|png|jpe?g|gif|svg|ico|json|ya?ml|toml|lock|pem|crt)$/i;

export const NON_TEST_SOURCE: Scope = {
  includes: (path) => !isTestFile(path),
  mayEnter: (path) => !isTestFile(`${path}/`),
};

function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

function scopeOfPattern(written: string): Scope {
  const pattern = posix.normalize(written).replace(/\/$/, "").replace(/^\.$/, "");
  const { base, glob } = picomatch.scan(pattern);
  const matches = glob ? picomatch([pattern, `${pattern}/**`], { dot: true }) : () => false;
  // Tests count only where the binding itself points into them.
  const takesTests = isTestFile(base) || isTestFile(`${base}/`);
  return {
    includes: (path) => (isWithin(path, pattern) || matches(path)) && (takesTests || !isTestFile(path)),
    mayEnter: (path) =>
      isWithin(base, path) || (isWithin(path, base) && (takesTests || NON_TEST_SOURCE.mayEnter(path))),
  };
}

/** Patterns are globs, paths or folders; one that begins with "!" leaves files out. */
export function scopeOf(patterns: readonly string[] = []): Scope {
  const wanted = patterns.filter((pattern) => !pattern.startsWith("!")).map(scopeOfPattern);
  const unwanted = patterns
    .filter((pattern) => pattern.startsWith("!"))
    .map((pattern) => scopeOfPattern(pattern.slice(1)));
  if (wanted.length === 0) wanted.push(NON_TEST_SOURCE);
  return {
    includes: (path) => wanted.some((scope) => scope.includes(path)) && !unwanted.some((scope) => scope.includes(path)),
    mayEnter: (path) => wanted.some((scope) => scope.mayEnter(path)),
  };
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
  for (const link of tree.links) {
    if (await mayHideSource(tree, scope, link))
      throw new Refusal(`\`${link}\` is a symbolic link that may hide source`);
  }
}
