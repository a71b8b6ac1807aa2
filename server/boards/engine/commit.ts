import { git } from "@/server/platform/git/git";

/** The environment in which git commits as Onus. */
export function asOnus(email: string): Record<string, string> {
  return { GIT_AUTHOR_NAME: "Onus", GIT_AUTHOR_EMAIL: email, GIT_COMMITTER_NAME: "Onus", GIT_COMMITTER_EMAIL: email };
}

const env = { ...asOnus("onus@localhost"), GIT_LITERAL_PATHSPECS: "1" };

/** Commits these paths, and nothing else that is staged there. */
export async function commitPath(worktree: string, path: string | string[], subject: string): Promise<void> {
  const paths = ["--", path].flat();
  await git(worktree, ["add", "--all", ...paths], { env });
  await git(worktree, ["commit", "--quiet", "--allow-empty", "--no-gpg-sign", "-m", subject, ...paths], { env });
}
