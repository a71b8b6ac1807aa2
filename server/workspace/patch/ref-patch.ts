import { InputError } from "@/server/platform/errors";
import { git } from "@/server/platform/git/git";
import { changesBetweenCommits } from "../commit-files";
import { withScratchStore } from "../tree-store";

async function isShallow(root: string): Promise<boolean> {
  return (await git(root, ["rev-parse", "--is-shallow-repository"])) === "true";
}

/** The commit at which `commit` left the branch that is checked out. `name` is what the user knows it by. */
export async function forkPoint(root: string, commit: string, name: string): Promise<string> {
  return git(root, ["merge-base", "HEAD", commit]).catch(async () => {
    throw new InputError(
      (await isShallow(root))
        ? `This clone is too shallow to show where ${name} left the current branch. Run "git fetch --unshallow".`
        : `Onus cannot judge ${name}: it shares no history with the current branch.`,
    );
  });
}

/** What `ref` changes since it left the current branch, as a pull request does, in the files as they are checked out. */
export async function patchOfRef(root: string, ref: string): Promise<{ commit: string; patch: Buffer }> {
  const commitOf = (name: string): Promise<string> =>
    git(root, ["rev-parse", "--verify", "--end-of-options", `${name}^{commit}`]).catch(async () => {
      const hint = (await isShallow(root)) ? " The clone is shallow, so it may have to be fetched first." : "";
      throw new InputError(`"${name}" is not a branch, tag or commit of ${root}.${hint}`);
    });
  const [commit, head] = [await commitOf(ref), await commitOf("HEAD")];
  const fork = await forkPoint(root, commit, `"${ref}"`);
  // An empty diff would judge today's tree under the name of an older commit.
  if (fork === commit && commit !== head) {
    throw new InputError(
      `"${ref}" is already part of the current branch. Check it out, and judge the tree as it stands.`,
    );
  }
  const patch = await withScratchStore(root, async (store) =>
    store.diffOf(await changesBetweenCommits(store, root, [fork, commit])),
  );
  return { commit, patch };
}
