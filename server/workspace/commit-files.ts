import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { isBoardState } from "@/server/boards/state-files";
import { speaksOfFullDisk } from "@/server/platform/disk-full";
import { InputError } from "@/server/platform/errors";
import {
  LIST_CHANGES,
  parseChanges,
  SUBMODULE_MODE,
  type FileChange,
  type FileVersion,
} from "@/server/platform/git/file-change";
import { fieldsOf, git, GitError } from "@/server/platform/git/git";
import { withTempFolder } from "@/server/platform/remove-folder";
import type { TreeStore } from "./tree-store";

// A commit's blobs are not what a checkout of it would hold. Line endings and filters such as Git LFS change them,
// a partial clone lacks them, and a submodule's lie in another repository. Only the project's own git knows all that.

/** An LFS file that cannot be downloaded stays a pointer, which is reported if a command then fails. */
const CHECKOUT = { GIT_LFS_SKIP_DOWNLOAD_ERRORS: "1" };
const WHOLE_INDEX = ["-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"];

/** Gives the store `paths` of a commit as `repository` would check them out, and returns their versions. */
async function recordCommitFiles(
  store: TreeStore,
  repository: string,
  commit: string,
  paths: readonly string[],
): Promise<Map<string, FileVersion>> {
  if (paths.length === 0) return new Map();
  return withTempFolder("onus-commit-", async (folder) => {
    const [files, env] = [join(folder, "files"), { ...CHECKOUT, GIT_INDEX_FILE: join(folder, "index") }];
    await mkdir(files);
    // A partial clone fetches the blobs of a diff at once, and those of a checkout one by one.
    await git(repository, ["diff-tree", "-r", "--shortstat", "--no-renames", commit, "HEAD"]).catch(() => undefined);
    await git(repository, [...WHOLE_INDEX, "read-tree", commit], { env });
    const checkOut = [...WHOLE_INDEX, "checkout-index", `--prefix=${files}/`, "-z", "--stdin"];
    await git(repository, checkOut, { env, input: paths.join("\0") });
    const exported = store.over(files, join(folder, "record"));
    await exported.record(paths, { keepContent: true });
    return exported.entries();
  }).catch((error: unknown) => {
    if (!(error instanceof GitError) || speaksOfFullDisk(error.stderr)) throw error;
    throw new InputError(`git cannot get the files of ${commit} in ${repository}: ${error.stderr.split("\n")[0]}`);
  });
}

/** Tells whether the checkout differs from a commit at a path, as git sees it: its line endings and filters are no edit. */
export async function differenceFrom(root: string, commit: string): Promise<(path: string) => boolean> {
  const listings = await Promise.all([
    git(root, ["diff", "--no-ext-diff", "--name-only", "--no-renames", "--ignore-submodules=none", "-z", commit, "--"]),
    git(root, ["ls-files", "-z", "--others", "--exclude-standard"]),
  ]);
  const touched = new Set(listings.flatMap(fieldsOf).map((path) => path.replace(/\/$/, "")));
  // New attributes can change the bytes of any file on its way to the disk.
  if ([...touched].some((path) => basename(path) === ".gitattributes")) return () => true;
  // A submodule or a link stands for all that lies under it.
  return (path) => path.split("/").some((_, index, parts) => touched.has(parts.slice(0, index + 1).join("/")));
}

/** What turns `checkout`, the fingerprint of `root`, into a checkout of `commit`. A moved submodule stays a bare commit. */
export async function changesToCommit(
  store: TreeStore,
  root: string,
  checkout: string,
  commit: string,
): Promise<FileChange[]> {
  const differs = await differenceFrom(root, commit);
  const changes = (await store.changes(checkout, commit)).filter(({ path }) => differs(path) && !isBoardState(path));
  const paths = changes.filter(({ after }) => after && after.mode !== SUBMODULE_MODE).map(({ path }) => path);
  const files = await recordCommitFiles(store, root, commit, paths);
  return changes.map((change) => ({ ...change, after: files.get(change.path) ?? change.after }));
}

export async function assertHasCommit(repository: string, commit: string | null): Promise<void> {
  if (!existsSync(join(repository, ".git")))
    throw new InputError(
      `The change moves the submodule ${repository}, which is not checked out. Run "git submodule update --init", on the change's own branch if that adds it.`,
    );
  if (commit === null) return;
  await git(repository, ["cat-file", "-e", `${commit}^{commit}`]).catch(() => {
    throw new InputError(
      `The submodule ${repository} lacks the commit ${commit}. Run "git fetch origin ${commit}" there.`,
    );
  });
}

/** What going from one commit to another does to the files on disk, those of submodules included. Null is no commit. */
export async function changesBetweenCommits(
  store: TreeStore,
  repository: string,
  commits: readonly [string | null, string | null],
): Promise<FileChange[]> {
  const emptyTree = await git(repository, ["hash-object", "-t", "tree", "--stdin"]);
  const [from, to] = [commits[0] ?? emptyTree, commits[1] ?? emptyTree];
  const listed = parseChanges(await git(repository, [...LIST_CHANGES, from, to]));
  const filesOn = (side: "before" | "after", commit: string): Promise<Map<string, FileVersion>> => {
    const files = listed.filter((change) => change[side] && change[side].mode !== SUBMODULE_MODE);
    return recordCommitFiles(
      store,
      repository,
      commit,
      files.map(({ path }) => path),
    );
  };
  const [old, fresh] = [await filesOn("before", from), await filesOn("after", to)];
  const changes = listed
    .map(({ path }) => ({ path, before: old.get(path) ?? null, after: fresh.get(path) ?? null }))
    .filter(({ before, after }) => before ?? after);

  const commitOf = (version: FileVersion | null): string | null =>
    version?.mode === SUBMODULE_MODE ? version.blob : null;
  for (const { path, before, after } of listed) {
    const [submodule, moved] = [join(repository, path), [commitOf(before), commitOf(after)] as const];
    // To remove a submodule that was never checked out changes no file.
    if (moved[1] === null && (moved[0] === null || !existsSync(join(submodule, ".git")))) continue;
    for (const commit of moved) await assertHasCommit(submodule, commit);
    const inner = await changesBetweenCommits(store, submodule, moved);
    for (const change of inner) changes.push({ ...change, path: `${path}/${change.path}` });
  }
  return changes;
}
