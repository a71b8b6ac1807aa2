import { statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { InputError, messageOf, orElse } from "@/server/platform/errors";
import { isAbsence, isInside } from "@/server/platform/paths";
import { readUserFile } from "@/server/platform/read-file";
import { findFormat } from "../formats/registry";
import { MAX_STANDARD_BYTES } from "../limits";
import type { EntryKind, FileTree } from "./file-tree";
import type { Named, StandardSource } from "./gather";

export interface Gathered extends StandardSource {
  /** The absolute paths at which its includes are looked for. Some may be globs. */
  sought: string[];
}

/** Files by their absolute paths: as the disk has them, or as they were in a commit. */
export interface Disk extends FileTree {
  isFolder(path: string): Promise<boolean> | boolean;
}

/** `role` begins the messages, and `allow` throws for a path that may not be read. */
export function realDisk(role: string, allow: (path: string) => string = (path) => path): Disk {
  return {
    isFolder: (path) => orElse(() => statSync(allow(path)).isDirectory(), false),
    read: async (path) => readUserFile(allow(path), role, MAX_STANDARD_BYTES),
    entries: async (folder) => {
      const entries = await readdir(allow(folder), { withFileTypes: true }).catch((error: unknown) => {
        if (isAbsence(error)) return [];
        throw new InputError(`The folder ${folder} cannot be read (${messageOf(error)}).`);
      });
      return new Map(
        entries.map((each): [string, EntryKind] => [
          each.name,
          each.isDirectory() ? "folder" : each.isFile() ? "file" : "link",
        ]),
      );
    },
  };
}

/** A standard from the files and folders that someone named. */
export async function gatherFrom(disk: Disk, given: readonly string[]): Promise<Gathered> {
  const [files, folders]: [string[], string[]] = [[], []];
  for (const path of given) ((await disk.isFolder(path)) ? folders : files).push(path);
  const [only] = given.length === 1 ? files : [];
  if (only !== undefined && !findFormat(only)?.hasIncludes)
    return { fileName: only, bytes: await disk.read(only), sought: [] };

  const bounds = [...folders, ...files.map((path) => dirname(path))].map((path) => resolve(path));
  let top = bounds[0] ?? "";
  while (!bounds.every((folder) => isInside(top, folder))) top = dirname(top);
  const inTree = (path: string): string => relative(top, resolve(path));
  const named: Named = { files: files.map(inTree), folders: folders.map(inTree) };
  const tree: FileTree = {
    entries: (folder) => disk.entries(join(top, folder)),
    read: (path) => disk.read(join(top, path)),
  };
  const { gather, sourceOf } = await import("./gather");
  const bundle = await gather(tree, named);
  const source = sourceOf(bundle, folders.length > 0 ? basename(top) || "standard" : undefined);
  return { ...source, sought: bundle.sought.map((path) => join(top, path)) };
}
