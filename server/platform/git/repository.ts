import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { InputError, orElse } from "../errors";
import { assertProjectFolder } from "../roots";
import { refreshClone } from "./clones";
import { git, GitError } from "./git";
import { checkedUrl, cloneFolderOf, isGitUrl, urlOfClone } from "./remote";
import type { Source } from "./remote-commit";

/** The real path of a folder in a repository, as a person typed or pasted it. A git URL gives its clone, at most `maxAgeMs` old. */
export async function folderInRepository(folder: string, maxAgeMs?: number): Promise<{ path: string; top: string }> {
  const typed = folder.trim().replace(/^(["'])(.*)\1$/, "$2");
  const url = isGitUrl(typed) ? checkedUrl(typed) : urlOfClone(typed);
  if (url !== null) {
    await refreshClone(url, maxAgeMs);
    return { path: cloneFolderOf(url), top: cloneFolderOf(url) };
  }
  const path = resolve(typed.replace(/^~(?=\/|$)/, homedir()));
  assertProjectFolder(path);
  const facts = orElse(() => statSync(path), null);
  if (!facts) throw new InputError(`The folder ${path} does not exist.`);
  if (!facts.isDirectory()) throw new InputError(`${path} is a file. Give the folder of a git repository.`);
  const top = await git(path, ["rev-parse", "--show-toplevel"]).catch((error: unknown) => {
    if (!(error instanceof GitError)) throw error;
    if (!error.stderr.includes("not a git repository")) throw new InputError(`git cannot use ${path}: ${error.stderr}`);
    throw new InputError(`${path} is not a git repository. Run "git init" there, or choose another folder.`);
  });
  return { path: realpathSync(path), top: realpathSync(top) };
}

/** The same, for a folder that must be a repository's root. */
export async function repositoryRoot(folder: string, maxAgeMs?: number): Promise<string> {
  const { path, top } = await folderInRepository(folder, maxAgeMs);
  if (path !== top)
    throw new InputError(`${path} is not a git repository of its own. It lies inside ${top}; use that folder.`);
  return top;
}

/** Null for a folder, which a run takes as it finds it. */
export async function sourceOf(root: string): Promise<Source | null> {
  const url = urlOfClone(root);
  return url === null ? null : { url, commit: await git(root, ["rev-parse", "HEAD"]) };
}

/** What a second git folder needs in order to borrow from this one. */
export interface RepositoryLayout {
  format: string;
  objects: string;
  excludeFile: string;
  /** The tree of the commit that is checked out. Null where there is none. */
  committed: string | null;
}

export async function layoutOf(root: string): Promise<RepositoryLayout> {
  const paths = ["objects", "info/exclude"].flatMap((name) => ["--git-path", name]);
  const answer = await git(root, ["rev-parse", "--show-object-format", ...paths, "--revs-only", "HEAD^{tree}"]);
  const [format = "", objects = "", excludeFile = "", committed = null] = answer.split("\n");
  return { format, objects: resolve(root, objects), excludeFile: resolve(root, excludeFile), committed };
}

/** The repository's own object folder, then those that it borrows from. */
export async function objectFolders(root: string, layout?: RepositoryLayout): Promise<[string, ...string[]]> {
  const own = layout?.objects ?? resolve(root, await git(root, ["rev-parse", "--git-path", "objects"]));
  if (!existsSync(join(own, "info/alternates"))) return [own];
  const counts = await git(root, ["-c", "core.quotePath=false", "count-objects", "--verbose"]);
  return [own, ...[...counts.matchAll(/^alternate: (\/.*)$/gm)].map(([, path = ""]) => path)];
}

export async function branchesOf(root: string): Promise<string[]> {
  const refs = await git(root, [
    "for-each-ref",
    "--count=200",
    "--sort=-committerdate",
    "--format=%(refname:short)",
    "refs/heads",
  ]);
  return refs.split("\n").filter(Boolean);
}
