import { InputError } from "@/server/platform/errors";
import { MAX_STANDARD_FILES } from "../limits";
import { folderOf, inFolder, nameOf } from "./paths";

export type EntryKind = "file" | "folder" | "link";

/** Where a standard's files come from: the disk, a commit, an archive or a browser. */
export interface FileTree {
  entries(folder: string): Promise<Map<string, EntryKind>>;
  read(path: string): Promise<Uint8Array>;
}

const NEVER_TEXT = /^(?:\..*|node_modules|venv|__pycache__|__MACOSX|_build|_static|_templates)$/;

/** Finds files by their listings alone, so that no link is followed and letter case counts on every system. */
export class Listing {
  private readonly folders = new Map<string, Promise<Map<string, EntryKind>>>();

  constructor(private readonly tree: FileTree) {}

  private entries(folder: string): Promise<Map<string, EntryKind>> {
    const entries = this.folders.get(folder) ?? this.tree.entries(folder);
    this.folders.set(folder, entries);
    return entries;
  }

  async kindOf(path: string): Promise<EntryKind | undefined> {
    if (path === "") return "folder";
    const folder = folderOf(path);
    return (await this.kindOf(folder)) === "folder" ? (await this.entries(folder)).get(nameOf(path)) : undefined;
  }

  /** The files and links under a folder. */
  async under(top: string): Promise<Map<string, EntryKind>> {
    const found = new Map<string, EntryKind>();
    const folders = [top];
    for (const folder of folders) {
      for (const [name, kind] of await this.entries(folder)) {
        if (NEVER_TEXT.test(name)) continue;
        if (kind === "folder") folders.push(inFolder(folder, name));
        else found.set(inFolder(folder, name), kind);
      }
      if (found.size + folders.length > MAX_STANDARD_FILES)
        throw new InputError(`The standard's folder holds more than the limit of ${MAX_STANDARD_FILES} files.`);
    }
    return found;
  }
}

export function treeOf(paths: Iterable<string>, read: FileTree["read"]): FileTree {
  const folders = new Map<string, Map<string, EntryKind>>();
  const add = (path: string, kind: EntryKind): void => {
    const folder = folderOf(path);
    if (folder && !folders.has(folder)) add(folder, "folder");
    folders.set(folder, (folders.get(folder) ?? new Map<string, EntryKind>()).set(nameOf(path), kind));
  };
  for (const path of paths) add(path, "file");
  return { entries: (folder) => Promise.resolve(folders.get(folder) ?? new Map<string, EntryKind>()), read };
}
