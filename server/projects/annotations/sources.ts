import { readFileSync } from "node:fs";
import { join } from "node:path";
import { orElse } from "@/server/platform/errors";
import { fieldsOf, git, gitBytes, parseBatch } from "@/server/platform/git/git";
import { differenceFrom } from "@/server/workspace/commit-files";
import { settledStampOf } from "@/server/workspace/known-hashes";
import { listFiles } from "@/server/workspace/list-source";
import { Subfolder } from "@/server/workspace/subfolder";
import type { TreeStore } from "@/server/workspace/tree-store";
import type { Project } from "../project";

export interface SourceFile {
  /** From the project's root. */
  path: string;
  size: number;
  /** The same only for the same content. Null for a file that was written a moment ago. */
  stamp: string | null;
  /** Set where git holds it. */
  blob?: string;
}

/** The files of a project in one state, whose annotations can be read. */
export interface Source {
  /** Sources of one kind share what has been read of them. */
  kind: "checkout" | "tree";
  list(): Promise<SourceFile[]>;
  /** Null for one that has gone since. */
  read(files: readonly SourceFile[]): Promise<(Uint8Array | null | undefined)[]>;
}

type Place = Pick<Project, "repository" | "folder">;
const LIST_TREE = ["ls-tree", "-r", "-l", "-z", "--full-tree"];

function filesOfTree(listing: string): SourceFile[] {
  return fieldsOf(listing).flatMap((row) => {
    const [, blob, size, path] = /^100\d+ blob (\w+) +(\S+)\t(.*)$/s.exec(row) ?? [];
    return blob && path ? { path, size: Number(size) || 0, stamp: blob, blob } : [];
  });
}

export function checkoutSource({ folder }: Place): Source {
  return {
    kind: "checkout",
    async list() {
      const listedAt = Date.now();
      return [...(await listFiles(folder)).files].flatMap(([path, facts]) =>
        facts.isFile() ? { path, size: facts.size, stamp: settledStampOf(facts, listedAt) } : [],
      );
    },
    read: (files) => Promise.resolve(files.map(({ path }) => orElse(() => readFileSync(join(folder, path)), null))),
  };
}

/** What the checkout leaves alone is read from the disk, since it may lie in a submodule. */
export function commitSource(project: Place, commit: string): Source {
  const [{ repository }, subfolder, checkout] = [project, Subfolder.of(project), checkoutSource(project)];
  return {
    kind: "checkout",
    async list() {
      const [differs, present, listing] = await Promise.all([
        differenceFrom(repository, commit),
        checkout.list(),
        git(repository, [...LIST_TREE, commit]),
      ]);
      return [
        ...present.filter(({ path }) => !differs(subfolder.inRepository(path))),
        ...subfolder.own(filesOfTree(listing).filter(({ path }) => differs(path))),
      ];
    },
    async read(files) {
      const input = files.map(({ blob }) => (blob ? `${blob}\n` : "")).join("");
      const committed = input ? parseBatch(await gitBytes(repository, ["cat-file", "--batch"], { input })) : [];
      const onDisk = await checkout.read(files.filter(({ blob }) => !blob));
      return files.map(({ blob }) => (blob ? committed : onDisk).shift());
    },
  };
}

/** `store` must hold the tree's content. */
export function treeSource(store: TreeStore, tree: string, subfolder: Subfolder): Source {
  return {
    kind: "tree",
    list: async () => subfolder.own(filesOfTree(await store.run([...LIST_TREE, tree]))),
    async read(files) {
      const blobs = await store.blobs(files.flatMap(({ blob }) => blob ?? []));
      return files.map(({ blob = "" }) => blobs.get(blob));
    },
  };
}
