import { existsSync, lstatSync, readdirSync, realpathSync, statSync, type Stats } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isBoardState, isPlanning } from "@/server/boards/state-files";
import type { Listing } from "@/server/workspace/known-hashes";
import { InputError } from "../errors";
import { assertProjectFolder } from "../roots";
import { listSome } from "../words";
import { refreshClone } from "./clones";
import { fieldsOf, git, GitError } from "./git";
import { checkedUrl, cloneFolderOf, isGitUrl, urlOfClone } from "./remote";
import type { Source } from "./remote-commit";

/** How `git ls-files -t` tags a file that a sparse checkout leaves out. */
const SKIP_WORKTREE = "S";

/** The real path of the repository at `folder`, as a person typed or pasted it. A git URL gives its clone, at most `maxAgeMs` old. */
export async function repositoryRoot(folder: string, maxAgeMs?: number): Promise<string> {
  const typed = folder.trim().replace(/^(["'])(.*)\1$/, "$2");
  const url = isGitUrl(typed) ? checkedUrl(typed) : urlOfClone(typed);
  if (url !== null) {
    await refreshClone(url, maxAgeMs);
    return cloneFolderOf(url);
  }
  const path = resolve(typed.replace(/^~(?=\/|$)/, homedir()));
  assertProjectFolder(path);
  let isFolder: boolean;
  try {
    isFolder = statSync(path).isDirectory();
  } catch {
    throw new InputError(`The folder ${path} does not exist.`);
  }
  if (!isFolder) throw new InputError(`${path} is a file. Give the folder of a git repository.`);
  const top = await git(path, ["rev-parse", "--show-toplevel"]).catch((error: unknown) => {
    if (!(error instanceof GitError)) throw error;
    if (!error.stderr.includes("not a git repository")) throw new InputError(`git cannot use ${path}: ${error.stderr}`);
    throw new InputError(`${path} is not a git repository. Run "git init" there, or choose another folder.`);
  });
  if (realpathSync(top) !== realpathSync(path)) {
    throw new InputError(`${path} is not a git repository of its own. It lies inside ${top}; use that folder.`);
  }
  return realpathSync(top);
}

/** Null for a folder, which a run takes as it finds it. */
export async function sourceOf(root: string): Promise<Source | null> {
  const url = urlOfClone(root);
  return url === null ? null : { url, commit: await git(root, ["rev-parse", "HEAD"]) };
}

export function factsAt(path: string): Stats | null {
  try {
    return lstatSync(path);
  } catch (error) {
    if (error instanceof Error && "code" in error && /^(ENOENT|ENOTDIR)$/.test(String(error.code))) return null;
    throw error;
  }
}

async function listFiles(root: string): Promise<{ files: Map<string, Stats>; leftOut: string[] }> {
  const listed = fieldsOf(await git(root, ["ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard"]));
  const [files, leftOut] = [new Map<string, Stats>(), new Array<string>()];
  for (const [path, tag] of new Map(listed.map((row) => [row.slice(2).replace(/\/$/, ""), row[0]]))) {
    if (path.includes("\uFFFD")) throw new InputError(`The name ${path} is not UTF-8. Rename the file.`);
    if (isBoardState(path)) continue;
    const facts = factsAt(`${root}/${path}`);
    if (facts?.isFile() || facts?.isSymbolicLink()) files.set(path, facts);
    if (!facts && tag === SKIP_WORKTREE && !isPlanning(path)) leftOut.push(path);
    if (!facts?.isDirectory() || !readdirSync(join(root, path)).includes(".git")) continue;
    const inner = await listFiles(join(root, path));
    for (const [name, each] of inner.files) files.set(`${path}/${name}`, each);
    for (const name of inner.leftOut) leftOut.push(`${path}/${name}`);
  }
  return { files, leftOut };
}

/** The project's whole source: tracked and untracked files that git does not ignore, those of submodules included. */
export async function listSource(root: string): Promise<Listing> {
  const listedAt = Date.now();
  const { files, leftOut } = await listFiles(root);
  if (leftOut.length > 0) {
    throw new InputError(
      `${root} is a sparse checkout that lacks ${listSome(leftOut)}, so its source cannot be judged. Run "git sparse-checkout disable" there.`,
    );
  }
  return { files, listedAt };
}

/** Those that are on disk. */
export async function sourceFiles(root: string): Promise<string[]> {
  return [...(await listFiles(root)).files.keys()];
}

/** A path inside the repository's git folder, which in a worktree is not `.git`. */
export async function gitPath(root: string, name: string): Promise<string> {
  return resolve(root, await git(root, ["rev-parse", "--git-path", name]));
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
  const own = layout?.objects ?? (await gitPath(root, "objects"));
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
