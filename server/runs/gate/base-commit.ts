import type { BaseRef } from "@/server/audit/gate-events";
import { InputError } from "@/server/platform/errors";
import { git, GitError } from "@/server/platform/git/git";

async function fetchFor(root: string, ref: string): Promise<string> {
  const remotes = (await git(root, ["remote"])).split("\n").filter(Boolean);
  const name = ref.replace(/^refs\/(remotes|heads)\//, "");
  const remote = remotes.find((each) => name.startsWith(`${each}/`));
  if (/[~^]/.test(name)) return `git fetch --unshallow ${remotes[0] ?? "origin"}`;
  const fetch = `git fetch --depth=1 ${remote ?? remotes[0] ?? "origin"}`;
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
    throw new InputError(
      `The base "${ref}" is not in this clone. A shallow clone needs it fetched first: ${await fetchFor(root, ref)}`,
    );
  }
}
