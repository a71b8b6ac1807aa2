import { fieldsOf, git } from "@/server/platform/git/git";
import type { Commit } from "./comparison";

const RECENT_COMMITS = 40;
const NAMED_COMMITS = 40;
const LOG = ["log", "-z", "--no-show-signature", "--decorate=short", "--format=%H%n%cI%n%D%n%s", "--ignore-missing"];

export async function readCommits(root: string, selection: readonly string[]): Promise<Commit[]> {
  return fieldsOf(await git(root, [...LOG, ...selection, "--"])).map((entry) => {
    const [commit = "", at = "", decoration = "", subject = ""] = entry.split("\n");
    const names = decoration.split(", ").map((name) => name.replace(/^(HEAD -> |tag: )/, ""));
    return { commit, subject, at, names: names.filter((name) => !/^(|refs\/.*|(.*\/)?HEAD|grafted)$/.test(name)) };
  });
}

/** What a picker offers, newest first: the checkout's history, and the commits that branches and tags name. */
export async function offeredCommits(root: string): Promise<Record<"recent" | "named", Commit[]>> {
  const [recent, named] = await Promise.all([
    readCommits(root, [`--max-count=${RECENT_COMMITS}`, "HEAD"]),
    readCommits(root, ["--no-walk", "--branches", "--tags"]),
  ]);
  return { recent, named: named.slice(0, NAMED_COMMITS) };
}
