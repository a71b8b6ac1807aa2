import { existsSync } from "node:fs";
import { join } from "node:path";
import type { BaseRef } from "@/server/audit/gate-events";
import { InputError } from "@/server/platform/errors";
import { SUBMODULE_MODE, type FileChange } from "@/server/platform/git/file-change";
import { git, GitError } from "@/server/platform/git/git";
import { assertHasCommit, changesBetweenCommits, changesToCommit } from "@/server/workspace/commit-files";
import type { TreeStore } from "@/server/workspace/tree-store";

function fetchFor(remotes: readonly string[], ref: string): string {
  const name = ref.replace(/^refs\/(remotes|heads)\//, "");
  const remote = remotes.find((each) => name.startsWith(`${each}/`));
  if (/[~^]/.test(name)) return `git fetch --unshallow ${remotes[0]}`;
  const fetch = `git fetch --depth=1 ${remote ?? remotes[0]}`;
  if (remote) return `${fetch} ${name.slice(remote.length + 1)}:refs/remotes/${name}`;
  return /^[0-9a-f]{40,}$/.test(name) ? `${fetch} ${name}` : `${fetch} ${name}:${name}`;
}

export async function resolveBase(root: string, given: string): Promise<BaseRef> {
  const ref = given.trim();
  if (ref === "") throw new InputError("--base is empty. Name the branch or commit that the change is to join.");
  try {
    return { ref, commit: await git(root, ["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`]) };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const remotes = (await git(root, ["remote"])).split("\n").filter(Boolean);
    const remedy =
      remotes.length > 0
        ? `A shallow clone needs it fetched first: ${fetchFor(remotes, ref)}`
        : "It has no remote, so name one of its own branches or commits.";
    throw new InputError(`The base "${ref}" is not in this clone. ${remedy}`);
  }
}

/** The checkout, which `store` has recorded as `fingerprint`, as it would be at `commit`, submodules included. */
export async function treeAt(store: TreeStore, fingerprint: string, commit: string): Promise<string> {
  const repository = store.workTree;
  const reversal = await changesToCommit(store, repository, fingerprint, commit);
  const submodules = reversal.filter(({ after }) => after?.mode === SUBMODULE_MODE);
  const undoing: FileChange[] = reversal.filter(
    ({ path }) => !submodules.some((each) => `${path}/`.startsWith(`${each.path}/`)),
  );
  for (const { path, after } of submodules) {
    const folder = join(repository, path);
    if (!after || !existsSync(join(folder, ".git"))) continue;
    await assertHasCommit(folder, after.blob);
    const inner = await changesBetweenCommits(store, folder, [await git(folder, ["rev-parse", "HEAD"]), after.blob]);
    for (const change of inner) undoing.push({ ...change, path: `${path}/${change.path}` });
  }
  return store.treeWith(fingerprint, undoing);
}
