import { git } from "@/server/platform/git/git";

const [name, email] = ["Onus", "onus@localhost"];
const env = {
  GIT_AUTHOR_NAME: name,
  GIT_AUTHOR_EMAIL: email,
  GIT_COMMITTER_NAME: name,
  GIT_COMMITTER_EMAIL: email,
  GIT_LITERAL_PATHSPECS: "1",
};

/** Commits one path, and nothing else that is staged there. */
export async function commitPath(worktree: string, path: string, subject: string): Promise<void> {
  await git(worktree, ["add", "--all", "--", path], { env });
  await git(worktree, ["commit", "--quiet", "--allow-empty", "--no-gpg-sign", "-m", subject, "--", path], { env });
}
