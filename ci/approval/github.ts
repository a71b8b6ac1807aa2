import { z } from "zod";
import { Api, noApproval, type Approval } from "./api";

const settingsSchema = z.object({
  GITHUB_API_URL: z.url(),
  GITHUB_REPOSITORY: z.string().regex(/^[\w.-]+\/[\w.-]+$/),
  ONUS_PULL_REQUEST: z.string().regex(/^\d+$/),
  /** The head commit that this job has checked out. */
  ONUS_HEAD: z.string().min(1),
  ONUS_FORGE_TOKEN: z.string().min(1),
});

const userSchema = z.object({ id: z.number(), login: z.string(), type: z.string() });
const pullSchema = z.object({ user: userSchema, head: z.object({ sha: z.string() }) });
const reviewSchema = z.object({ user: userSchema.nullable(), state: z.string(), commit_id: z.string().nullable() });
/** The role "maintain" is given as "write". */
const permissionSchema = z.object({ permission: z.string() });

export async function githubApproval(environment: unknown): Promise<Approval> {
  const settings = settingsSchema.parse(environment);
  const api = new Api(`${settings.GITHUB_API_URL}/repos/${settings.GITHUB_REPOSITORY}`, settings.ONUS_FORGE_TOKEN);
  const path = `/pulls/${settings.ONUS_PULL_REQUEST}`;
  const reviews = await api.list(`${path}/reviews`, reviewSchema);
  const { user: author, head } = await api.get(path, pullSchema);
  if (head.sha !== settings.ONUS_HEAD) return noApproval("the pull request has a newer commit than this job's");

  // They come oldest first. A pending one is a draft.
  const latest = new Map(reviews.filter(({ state }) => state !== "PENDING").map((each) => [each.user?.id, each]));
  for (const { user, state, commit_id: commit } of latest.values()) {
    // A workflow in the pull request could review as a bot.
    if (user?.type !== "User" || user.id === author.id || state !== "APPROVED" || commit !== head.sha) continue;
    const access = await api.find(`/collaborators/${encodeURIComponent(user.login)}/permission`, permissionSchema);
    if (access?.permission === "write" || access?.permission === "admin") return { name: user.login };
  }
  return noApproval("nobody with write access, other than the author, has approved the head commit");
}
