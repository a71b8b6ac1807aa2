import { createHash, type Hash } from "node:crypto";
import { lstatSync, readdirSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { basename, join } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { PACKAGE_CACHE } from "./dependencies";
import { RUNNER_CACHES } from "./tree-store";

const FILES_AT_ONCE = 2000;

function isCache(folder: string, name: string): boolean {
  if (name === ".cache" || name.endsWith(".tsbuildinfo") || RUNNER_CACHES.includes(`${name}/`)) return true;
  return PACKAGE_CACHE.test(name) && basename(folder) === "node_modules";
}

/** Enters a file, or returns what a folder holds. A folder's own times move whenever a cache is written in it. */
function enter(hash: Hash, path: string, place: string): string[] {
  try {
    const facts = lstatSync(place);
    if (facts.isDirectory()) return readdirSync(place).sort();
    // Not the time of the last change of status: pnpm and uv move it by linking the file into another project.
    hash.update(`${path}\0${facts.size} ${facts.mtimeMs} ${facts.mode} ${facts.ino}\0`);
  } catch {
    // It has just gone, or is closed to this user and so to the project's commands.
  }
  return [];
}

/** Moves with any install, upgrade or edit in the folders that `findDependencies` gives. No file is opened. */
export async function digestDependencies(root: string, paths: readonly string[]): Promise<string> {
  const hash = createHash("sha256");
  const pending = paths.toSorted().map((path) => ({ path, place: join(root, path) }));
  // The folder itself may be a link to one that lies elsewhere.
  for (const each of pending) each.place = await realpath(each.place).catch(() => each.place);
  for (let seen = 1, next = pending.pop(); next; seen++, next = pending.pop()) {
    const { path, place } = next;
    for (const name of enter(hash, path, place))
      if (!isCache(path, name)) pending.push({ path: `${path}/${name}`, place: `${place}/${name}` });
    if (seen % FILES_AT_ONCE === 0) await yieldToOthers();
  }
  return hash.digest("hex");
}
