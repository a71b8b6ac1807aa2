import type { BaseRef } from "@/server/audit/gate-events";
import { InputError } from "@/server/platform/errors";
import { git, GitError } from "@/server/platform/git/git";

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
