import { z } from "zod";
import { Api, noApproval, type Approval } from "./api";

const DEVELOPER = 30;
/** The user behind a project's or a group's access token, which a job could hold. */
const TOKEN_USER = /^(project|group)_\d+_bot/;

const settingsSchema = z.object({
  CI_API_V4_URL: z.url(),
  CI_MERGE_REQUEST_PROJECT_ID: z.string().regex(/^\d+$/),
  CI_MERGE_REQUEST_IID: z.string().regex(/^\d+$/),
  CI_COMMIT_SHA: z.string().min(1),
  /** Set where the pipeline's commit is a merged result, and not the head itself. */
  CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: z.string().optional(),
  ONUS_FORGE_TOKEN: z.string().min(1),
});

const timeSchema = z.iso.datetime({ offset: true }).transform((text) => Date.parse(text));
const userSchema = z.object({ id: z.int(), username: z.string() });
const requestSchema = z.object({ sha: z.string(), author: userSchema });
const versionSchema = z.object({ id: z.int(), head_commit_sha: z.string().nullable(), created_at: timeSchema });
const approvalsSchema = z.object({
  approved_by: z.array(z.object({ user: userSchema, approved_at: timeSchema.nullish() })),
});
const memberSchema = z.object({ access_level: z.int(), state: z.string() });

/**
 * An approval names no commit here, so it counts only if it is later than the push of the head. That is the time of the
 * newest diff version, which the server sets; a commit's own dates are its author's to choose.
 */
export async function gitlabApproval(environment: unknown): Promise<Approval> {
  const settings = settingsSchema.parse(environment);
  const head = settings.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA || settings.CI_COMMIT_SHA;
  const root = `${settings.CI_API_V4_URL}/projects/${settings.CI_MERGE_REQUEST_PROJECT_ID}`;
  const [api, path] = [new Api(root, settings.ONUS_FORGE_TOKEN), `/merge_requests/${settings.CI_MERGE_REQUEST_IID}`];
  // Read before the head, so that a push in between shows.
  const { approved_by: approvals } = await api.get(`${path}/approvals`, approvalsSchema);
  const [pushed] = (await api.list(`${path}/versions`, versionSchema)).sort((a, b) => b.id - a.id);
  const { sha, author } = await api.get(path, requestSchema);
  if (sha !== head || pushed?.head_commit_sha !== head)
    return noApproval("the merge request has another head than this pipeline's");

  for (const { user, approved_at: at } of approvals) {
    if (!at) return noApproval("this GitLab does not say when an approval was given");
    if (at <= pushed.created_at || user.id === author.id || TOKEN_USER.test(user.username)) continue;
    const member = await api.find(`/members/all/${user.id}`, memberSchema);
    if (member?.state === "active" && member.access_level >= DEVELOPER) return { name: user.username };
  }
  return noApproval("no developer, other than the author, has approved since the last push");
}
