import { existsSync } from "node:fs";
import { join } from "node:path";
import type { BaseRef } from "@/server/audit/gate-events";
import { caught, InputError } from "@/server/platform/errors";
import { git, succeeds } from "@/server/platform/git/git";
import { CONFIG_FILE } from "@/server/projects/config/config";
import type { Project } from "@/server/projects/project";
import { listSource } from "@/server/workspace/list-source";
import { Subfolder } from "@/server/workspace/subfolder";
import { withScratchStore, type TreeStore } from "@/server/workspace/tree-store";
import { resolveBase, treeAt } from "./base-commit";

// A commit that is judged for itself, and is no base for the checkout.

/** A line of `git status --porcelain=v2` on a submodule with edited or new files. */
const EDITED_SUBMODULE = /^1 .. S.(M.|.U) /m;

export function resolveCommit({ repository, name }: Project, ref: string): Promise<BaseRef> {
  const unknown = new InputError(`${name} has no branch, tag or commit "${ref}". If it is new, fetch it first.`);
  return ref.includes("\0")
    ? Promise.reject(unknown)
    : resolveBase(repository, ref).catch(caught(InputError, () => Promise.reject(unknown)));
}

export function hasOwnSettings(project: Project, commit: string): Promise<boolean> {
  const path = Subfolder.of(project).inRepository(CONFIG_FILE);
  return succeeds(git(project.repository, ["cat-file", "-e", `${commit}:${path}`]));
}

/** `treeAt`, which keeps what is uncommitted in a submodule, where that must not pass for the commit's. */
export async function treeOfCommit(store: TreeStore, checkout: string, commit: string): Promise<string> {
  const root = store.workTree;
  const status = ["status", "--porcelain=v2", "--ignore-submodules=none"];
  if (existsSync(join(root, ".gitmodules")) && EDITED_SUBMODULE.test(await git(root, status)))
    throw new InputError("A submodule has uncommitted files, which would count as the commit's. Commit or stash them.");
  return treeAt(store, checkout, commit);
}

/** The fingerprint that a clean checkout of the commit would have. */
export function fingerprintCommit(root: string, commit: string): Promise<string> {
  return withScratchStore(root, async (store) =>
    treeOfCommit(store, await store.recordSource(await listSource(root), { keepContent: true }), commit),
  );
}
