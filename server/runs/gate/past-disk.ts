import { existsSync, realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { InputError } from "@/server/platform/errors";
import { fieldsOf, git, gitBytes, parseBatch, succeeds } from "@/server/platform/git/git";
import { isInside } from "@/server/platform/paths";
import { CONFIG_FILE } from "@/server/projects/config/config";
import type { EntryKind } from "@/server/standards/bundle/file-tree";
import type { Disk } from "@/server/standards/bundle/from-disk";
import { isIncludable } from "@/server/standards/bundle/paths";
import { findFormat } from "@/server/standards/formats/registry";
import { differenceFrom } from "@/server/workspace/commit-files";
import type { TreeStore } from "@/server/workspace/tree-store";

/** A commit, or an agent's start. Its paths are those in the repository. */
export interface Past {
  root: string;
  tree: string;
  git(args: string[], input?: string): Promise<Buffer>;
  /** A file as it was: its bytes, "disk" where the disk has to serve, or null for none. */
  read(path: string): Promise<Buffer | "disk" | null>;
}

/** Links are followed within the tree. */
const READ_FILE = ["cat-file", "--batch", "--follow-symlinks"];

export async function pastOfCommit(root: string, commit: string): Promise<Past> {
  const differs = await differenceFrom(root, commit);
  const ask: Past["git"] = (args, input) => gitBytes(root, args, { input });
  const read: Past["read"] = async (path) => {
    const place = join(root, path);
    // What the checkout leaves alone is read from the disk: it may be ignored, in a submodule, or in Git LFS.
    if (!differs(path) && existsSync(place) && realpathSync(place) === place) return "disk";
    return parseBatch(await ask(READ_FILE, `${commit}:${path}\n`))[0] ?? null;
  };
  return { root, tree: commit, git: ask, read };
}

export function pastOfTree(store: TreeStore, tree: string): Past {
  const root = store.workTree;
  const read: Past["read"] = async (path) => {
    const [bytes, place] = [parseBatch(await store.bytes(READ_FILE, `${tree}:${path}\n`))[0], join(root, path)];
    if (bytes || !existsSync(place)) return bytes ?? null;
    // No tree holds these. The start's digest of the rules guards them, and a stored standard refuses other content.
    const isOutside = realpathSync(place) !== place || (await succeeds(git(root, ["check-ignore", "-q", "--", path])));
    return isOutside ? "disk" : null;
  };
  return { root, tree, git: (args, input) => store.bytes(args, input), read };
}

async function entriesIn(past: Past, folder: string): Promise<Map<string, EntryKind> | null> {
  const found = await past.git(["cat-file", "--batch-check", "--follow-symlinks"], `${past.tree}:${folder}\n`);
  const [, tree] = /^(\w+) tree \d+\n/.exec(found.toString()) ?? [];
  if (!tree) return null;
  const rows = fieldsOf((await past.git(["ls-tree", "-z", "--full-tree", tree])).toString());
  return new Map(
    rows.map((row): [string, EntryKind] => [
      row.slice(row.indexOf("\t") + 1),
      row.startsWith("100") ? "file" : row.startsWith("120") ? "link" : "folder",
    ]),
  );
}

/** The disk as it was. `now` serves what lies outside the repository, and what git does not hold. */
export function pastDisk(past: Past, now: Disk, projectFolder: string): Disk {
  const inRepository = (path: string): string => relative(past.root, path);
  const isOutside = (path: string): boolean => !isInside(past.root, path);
  return {
    isFolder: async (path) => {
      if (isOutside(path)) return now.isFolder(path);
      if (await entriesIn(past, inRepository(path))) return true;
      return (await now.isFolder(path)) && !Buffer.isBuffer(await past.read(inRepository(path)));
    },
    read: async (path) => {
      const found = isOutside(path) ? "disk" : await past.read(inRepository(path));
      if (found) return found === "disk" ? now.read(path) : found;
      throw new InputError(`${CONFIG_FILE} binds the standard ${relative(projectFolder, path)}, which is not there.`);
    },
    entries: async (folder) => {
      if (isOutside(folder)) return now.entries(folder);
      const entries = (await entriesIn(past, inRepository(folder))) ?? new Map<string, EntryKind>();
      for (const [name, kind] of await now.entries(folder)) {
        if (entries.has(name) || kind === "link") continue;
        const isText = findFormat(name) !== undefined || isIncludable(name);
        if (kind === "folder" || (isText && (await past.read(inRepository(join(folder, name))))))
          entries.set(name, kind);
      }
      return entries;
    },
  };
}
