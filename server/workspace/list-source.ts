import { readdirSync, type Stats } from "node:fs";
import { join } from "node:path";
import { isBoardState, isPlanning } from "@/server/boards/state-files";
import { InputError } from "@/server/platform/errors";
import { fieldsOf, git } from "@/server/platform/git/git";
import { factsAt } from "@/server/platform/paths";
import { listSome } from "@/server/platform/words";
import type { Listing } from "./known-hashes";

/** How `git ls-files -t` tags a file that a sparse checkout leaves out. */
const SKIP_WORKTREE = "S";

/** Those that are on disk, and those that a sparse checkout leaves out. */
export async function listFiles(root: string): Promise<{ files: Map<string, Stats>; leftOut: string[] }> {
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
