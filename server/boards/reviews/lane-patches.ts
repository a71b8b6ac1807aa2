import { InputError } from "@/server/platform/errors";
import type { FileChange } from "@/server/platform/git/file-change";
import { fieldsOf, git, GitError } from "@/server/platform/git/git";
import { listSome } from "@/server/platform/words";
import { changesToCommit } from "@/server/workspace/commit-files";
import { listSource } from "@/server/workspace/list-source";
import { forkPoint } from "@/server/workspace/patch/ref-patch";
import { withScratchStore, type TreeStore } from "@/server/workspace/tree-store";
import { isBoardState, isPlanning } from "../state-files";

// Other worktrees of a repository, expressed as patches to its primary checkout, so that a run judges them as any change.

/** A worktree, uncommitted edits included, or a branch whose worktree is gone. */
export type Lane = { name: string; folder: string } | { name: string; branch: string };

async function recordTree(store: TreeStore, folder: string): Promise<string> {
  await store.run(["read-tree", "--empty"]);
  return store.over(folder).recordSource(await listSource(folder), { keepContent: true });
}

/** The fingerprint that a checkout of `commit` would have. `primary` is that of `root`. */
async function recordCommit(store: TreeStore, root: string, primary: string, commit: string): Promise<string> {
  return store.treeWith(primary, await changesToCommit(store, root, primary, commit));
}

interface LaneState {
  tree: string;
  fork: string;
  /** The paths that it has changed since the fork. */
  touched: Set<string>;
}

/** A lane's last commit, and the one at which it left the primary checkout's branch. */
export async function commitsOf(root: string, lane: Lane): Promise<{ tip: string; fork: string }> {
  const tip = await ("folder" in lane
    ? git(lane.folder, ["rev-parse", "HEAD"])
    : git(root, ["rev-parse", "--verify", "--end-of-options", `${lane.branch}^{commit}`]));
  return { tip, fork: await forkPoint(root, tip, `the lane ${lane.name}`) };
}

async function readLane(store: TreeStore, root: string, primary: string, lane: Lane): Promise<LaneState> {
  const { tip, fork } = await commitsOf(root, lane);
  const names = ["diff", "--no-ext-diff", "--name-only", "--no-renames", "-z", fork];
  const listed =
    "folder" in lane
      ? (await git(lane.folder, names)) + (await git(lane.folder, ["ls-files", "-z", "--others", "--exclude-standard"]))
      : await git(root, [...names, tip]);
  const tree = "folder" in lane ? await recordTree(store, lane.folder) : await recordCommit(store, root, primary, tip);
  return { tree, fork, touched: new Set(fieldsOf(listed)) };
}

function isSource({ path }: FileChange): boolean {
  return !isPlanning(path) && !isBoardState(path);
}

/**
 * Turns the primary checkout into the lane's tree. A file by which the lane is judged stays as the primary has
 * it, unless the lane itself changed it: a check may be newer than the lane, and that is no tampering.
 */
export function patchOfLane(root: string, lane: Lane, judgesIt: (path: string) => boolean): Promise<Buffer> {
  return withScratchStore(root, async (store) => {
    const primary = await recordTree(store, root);
    const { tree, touched } = await readLane(store, root, primary, lane);
    const changes = (await store.changes(primary, tree)).filter(({ path }) => touched.has(path) || !judgesIt(path));
    return store.diff(primary, await store.treeWith(primary, changes.filter(isSource)));
  });
}

/** Turns the primary checkout into what merging the lanes, in order, would give. */
export function patchOfMerge(root: string, lanes: readonly Lane[]): Promise<Buffer> {
  return withScratchStore(root, async (store) => {
    const primary = await recordTree(store, root);
    let merged = primary;
    for (const lane of lanes) {
      const { tree, touched, ...state } = await readLane(store, root, primary, lane);
      const fork = await recordCommit(store, root, primary, state.fork);
      const own = (await store.changes(fork, tree)).filter(({ path }) => touched.has(path));
      // What an earlier lane already brought, as a stacked one does, has nothing left to merge.
      const differing = new Set((await store.changes(merged, tree)).map(({ path }) => path));
      const pending = own.filter(({ path }) => differing.has(path));
      const patch = await store.diff(fork, await store.treeWith(fork, pending.filter(isSource)));
      if (patch.length === 0) continue;
      await store.run(["read-tree", merged]);
      await store.run(["apply", "--cached", "--3way", "-"], patch).catch((error: unknown) => {
        if (!(error instanceof GitError)) throw error;
        const named = pending.map(({ path }) => path).filter((path) => error.stderr.includes(path));
        const conflicted = named.filter((path) => !error.stderr.includes(`'${path}' cleanly`));
        throw new InputError(
          `The lane ${lane.name} does not merge cleanly (${listSome(conflicted)}). Merge the lanes first, then judge again.`,
          "CONFLICT",
        );
      });
      merged = await store.run(["write-tree"]);
    }
    return store.diff(primary, merged);
  });
}
