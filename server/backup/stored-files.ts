import { existsSync } from "node:fs";
import { cp, lstat, mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { glob } from "tinyglobby";
import { listSome } from "@/server/platform/words";

/** What the data folder holds beside the database and the key, less what Onus can make again. */
const STORED = ["config.json", "examples/*", "suites/*/result.json"];

async function storedIn(folder: string): Promise<string[]> {
  const names = await glob(STORED, { cwd: folder, onlyFiles: false, expandDirectories: false });
  return names.map((name) => name.replace(/\/$/, "")).sort();
}

/** Returns warnings. */
export async function gatherFiles(home: string, staging: string): Promise<string[]> {
  const leftOut: string[] = [];
  const filter = async (path: string): Promise<boolean> => {
    const facts = await lstat(path);
    const plain = facts.isFile() || facts.isDirectory() || path === join(home, "config.json");
    if (!plain) leftOut.push(relative(home, path));
    return plain;
  };
  for (const name of await storedIn(home))
    await cp(join(home, name), join(staging, name), { recursive: true, dereference: true, filter });
  return leftOut.length > 0 ? [`Links and special files are not in the backup: ${listSome(leftOut)}.`] : [];
}

/** A worktree and its repository name each other in full. `git worktree repair` would also take over the original's. */
export async function relocateWorktrees(staging: string, from: string, to: string): Promise<void> {
  for (const pointer of await glob("examples/*/.git/worktrees/*/gitdir", { cwd: staging })) {
    const link = relative(from, (await readFile(join(staging, pointer), "utf8")).trimEnd());
    if (!link.startsWith(`examples${sep}`) || !existsSync(join(staging, link))) continue;
    await writeFile(join(staging, pointer), `${join(to, link)}\n`);
    await writeFile(join(staging, link), `gitdir: ${join(to, dirname(pointer))}\n`);
  }
}

/** Moves them into the data folder, except where it has one of that name. Returns warnings. */
export async function placeFiles(staging: string, home: string): Promise<string[]> {
  const names = await storedIn(staging);
  const kept = names.filter((name) => existsSync(join(home, name)));
  for (const name of names.filter((each) => !kept.includes(each))) {
    await mkdir(dirname(join(home, name)), { recursive: true });
    await rename(join(staging, name), join(home, name));
  }
  return kept.length > 0 ? [`Kept as they are in ${home}, and not taken from the backup: ${listSome(kept, 10)}.`] : [];
}
