import { randomUUID } from "node:crypto";
import type { Start } from "@/server/audit/start";
import { isBoardState } from "@/server/boards/state-files";
import { isTestFile } from "@/server/engine/evidence/test-files";
import { loadArtifact, saveArtifact } from "@/server/platform/db/artifacts";
import { transact } from "@/server/platform/db/client";
import { sha256 } from "@/server/platform/digest";
import { caught, InputError } from "@/server/platform/errors";
import { fieldsOf, git, GitError } from "@/server/platform/git/git";
import { MEGABYTE } from "@/server/platform/read-file";
import { governingFilesOf } from "@/server/projects/config/governing-files";
import { readGoverning } from "@/server/projects/governing";
import type { Project } from "@/server/projects/project";
import { differenceFrom } from "@/server/workspace/commit-files";
import { listSource } from "@/server/workspace/list-source";
import { Subfolder } from "@/server/workspace/subfolder";
import { withScratchStore, type TreeStore } from "@/server/workspace/tree-store";
import { treeAt } from "./base-commit";

/** Above this, files that git keeps in another form are not stored. Checking them out again is less sure to give the same bytes. */
const MAX_CONVERTED_BYTES = 4 * MEGABYTE;

export async function recordCheckout(store: TreeStore): Promise<string> {
  return store.recordSource(await listSource(store.workTree), { keepContent: true });
}

/** The tree that a start's patch is for. */
async function treeUnder(
  store: TreeStore,
  { commit, checkedOut }: Pick<Start, "commit" | "checkedOut">,
  checkout?: string,
): Promise<string> {
  if (commit === null) return store.treeWith("--empty", []);
  return checkedOut ? treeAt(store, checkout ?? (await recordCheckout(store)), commit) : commit;
}

/** `tree` with a stored diff applied. */
export async function treeWithDiff(store: TreeStore, tree: string, digest: string | null): Promise<string> {
  const [draft, diff] = [store.over(store.workTree, `index-${randomUUID()}`), digest && (await loadArtifact(digest))];
  await draft.run(["read-tree", tree]);
  if (diff?.length) await draft.run(["apply", "--cached", "-"], diff);
  return draft.run(["write-tree"]);
}

/** Stores what is needed to make `start.tree` again, which `store` must hold. */
export async function storeStart(store: TreeStore, start: Omit<Start, "digest">, checkout?: string): Promise<Start> {
  const patch = await store.diff(await treeUnder(store, start, checkout), start.tree);
  await transact((transaction) => saveArtifact(transaction, patch));
  return { ...start, digest: sha256(patch) };
}

/** Git can be told to overlook the edits of a file. Such a file counts as edited wherever its bytes are not the commit's. */
async function editsSince(root: string, commit: string): Promise<(path: string) => boolean> {
  const [differs, tagged] = await Promise.all([differenceFrom(root, commit), git(root, ["ls-files", "-z", "-v"])]);
  const overlooked = new Set(fieldsOf(tagged).flatMap((row) => (/^[a-zS]/.test(row) ? row.slice(2) : [])));
  return (path) => differs(path) || overlooked.has(path);
}

/** The `paths` at which the recorded checkout has other bytes than its commit. Those that git only converts do not `differ`. */
export async function differenceFromHead(
  store: TreeStore,
  tree: string,
): Promise<{ commit: string | null; paths: string[]; differs: (path: string) => boolean }> {
  const root = store.workTree;
  const commit = await git(root, ["rev-parse", "--verify", "--quiet", "HEAD"]).catch(caught(GitError, () => null));
  const differs = commit === null ? () => true : await editsSince(root, commit);
  const changes = await store.changes(await treeUnder(store, { commit }), tree);
  const paths = changes.map(({ path }) => path).filter((path) => !isBoardState(path));
  return { commit, paths, differs };
}

/** Records the checkout as it is now. It writes nothing to the repository. */
export function takeStart(project: Project): Promise<Start> {
  const { repository: root } = project;
  return withScratchStore(root, async (store) => {
    const [listing, { config, digest: rules }] = [await listSource(root), await readGoverning(project.folder)];
    const tree = await store.recordSource(listing, { keepContent: true });
    const { commit, paths, differs } = await differenceFromHead(store, tree);
    const converted = paths.reduce((sum, path) => sum + (differs(path) ? 0 : (listing.files.get(path)?.size ?? 0)), 0);
    const [isGoverning, subfolder] = [governingFilesOf({ config }), Subfolder.of(project)];
    const rank = (path: string): number => (isGoverning(subfolder.inProject(path)) ? 0 : isTestFile(path) ? 1 : 2);
    const uncommitted = paths.filter(differs).sort((a, b) => rank(a) - rank(b));
    const start = { commit, tree, rules, uncommitted, ...(converted > MAX_CONVERTED_BYTES && { checkedOut: true }) };
    return storeStart(store, start, tree);
  });
}

/** Gives `store` the start's tree, and returns its fingerprint. Give `checkout` where the store has recorded that already. */
export async function restoreStart(store: TreeStore, start: Start, checkout?: string): Promise<string> {
  const tree = await treeUnder(store, start, checkout)
    .then((under) => treeWithDiff(store, under, start.digest))
    .catch(caught(GitError, () => null));
  if (tree === start.tree) return tree;
  throw new InputError(
    "The repository no longer gives the tree at which the agent's server started. Review its edits, and restart the server.",
    "CONFLICT",
  );
}

export function withStartTree<T>(
  repository: string,
  start: Start,
  work: (store: TreeStore, tree: string) => Promise<T>,
): Promise<T> {
  return withScratchStore(repository, async (store) => work(store, await restoreStart(store, start)));
}
