import { statSync, watch, type FSWatcher } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { codeOf, InputError, messageOf } from "@/server/platform/errors";

/** A move, or a git command, touches several files in a row. */
const SETTLE_MS = 60;
const GONE = new Set(["ENOENT", "ENOTDIR", "EACCES", "ELOOP"]);

/** For each folder, the entries that matter in it. A path is watched through all its parents, any of which may come or go. */
function entriesByFolder(paths: readonly string[]): Map<string, Set<string>> {
  const folders = new Map<string, Set<string>>();
  for (const path of paths) {
    for (let child = path; dirname(child) !== child; child = dirname(child)) {
      const entries = folders.get(dirname(child));
      folders.set(dirname(child), (entries ?? new Set<string>()).add(basename(child)));
      if (entries) break;
    }
  }
  return folders;
}

/** Null where there is no such folder to watch. Its parent tells when it comes. */
function watchFolder(folder: string, onEntry: (name: string | null) => void): FSWatcher | null {
  try {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return null;
    return watch(folder, { persistent: false }, (_event, name) => onEntry(name)).on("error", () => onEntry(null));
  } catch (error) {
    if (GONE.has(codeOf(error))) return null;
    throw new InputError(`Changes on disk cannot be followed: ${messageOf(error)}`);
  }
}

function watchAll(paths: readonly string[], watchers: Set<FSWatcher>, onChange: (path: string) => void): void {
  const whole = new Set(paths);
  const entries = entriesByFolder(paths);
  for (const folder of new Set([...entries.keys(), ...whole])) {
    const watcher = watchFolder(folder, (name) => {
      if (name === null || whole.has(folder) || entries.get(folder)?.has(name)) onChange(join(folder, name ?? ""));
    });
    if (watcher) watchers.add(watcher);
  }
}

/**
 * Yields at once, and then what changed whenever one of the paths, or an entry directly in one, is made, changed or
 * removed. Nothing is polled. The paths are asked for again after each change, and each yield comes after they are
 * watched, so whoever reads on a yield misses nothing.
 */
export async function* watchPaths(pathsNow: () => string[], signal?: AbortSignal): AsyncGenerator<string[]> {
  const watchers = new Set<FSWatcher>();
  const changed = new Set<string>();
  let wake = (): void => undefined;
  const onAbort = (): void => wake();
  const onChange = (path: string): void => {
    changed.add(path);
    wake();
  };
  signal?.addEventListener("abort", onAbort);
  try {
    while (!signal?.aborted) {
      const woken = new Promise<void>((resolve) => (wake = resolve));
      const news = [...changed];
      changed.clear();
      const [paths, earlier] = [pathsNow(), [...watchers]];
      // The earlier watchers close last, so that no change falls between the two sets.
      watchAll(paths, watchers, onChange);
      for (const watcher of earlier) if (watchers.delete(watcher)) watcher.close();
      const known = new Set(paths);
      for (const path of pathsNow()) if (!known.has(path)) onChange(path);
      yield news;
      await woken;
      await delay(SETTLE_MS);
    }
  } finally {
    signal?.removeEventListener("abort", onAbort);
    for (const watcher of watchers) watcher.close();
  }
}
