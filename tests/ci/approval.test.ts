import { once } from "node:events";
import { createServer } from "node:http";
import { execa } from "execa";
import { describe, expect, it, onTestFinished } from "vitest";
import { githubApproval } from "@/ci/approval/github";
import { gitlabApproval } from "@/ci/approval/gitlab";

const [HEAD, OLD, TOKEN] = ["a".repeat(40), "b".repeat(40), "made-up-token"];

/** A forge on loopback. An array is served in pages, and a number as a status. */
async function forge(answers) {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://forge");
    const answer = request.headers.authorization === `Bearer ${TOKEN}` ? (answers[pathname] ?? 404) : 401;
    if (typeof answer === "number") return response.writeHead(answer).end("{}");
    const [page, size] = [Number(searchParams.get("page")), Number(searchParams.get("per_page"))];
    response.end(JSON.stringify(Array.isArray(answer) ? answer.slice((page - 1) * size, page * size) : answer));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

describe("on GitHub", () => {
  const user = (login, type = "User") => ({ id: Buffer.from(login).readUIntBE(0, 3), login, type });
  const review = (login, state = "APPROVED", commit_id = HEAD) => ({ user: user(login), state, commit_id });
  const settings = async (reviews, others = {}) => ({
    GITHUB_API_URL: await forge({
      "/repos/o/r/pulls/7": { user: user("author"), head: { sha: HEAD } },
      "/repos/o/r/pulls/7/reviews": reviews,
      "/repos/o/r/collaborators/author/permission": { permission: "admin" },
      "/repos/o/r/collaborators/writer/permission": { permission: "write" },
      "/repos/o/r/collaborators/reader/permission": { permission: "read" },
      ...others,
    }),
    ...{ GITHUB_REPOSITORY: "o/r", ONUS_PULL_REQUEST: "7", ONUS_HEAD: HEAD, ONUS_FORGE_TOKEN: TOKEN },
  });
  const chatter = Array(120).fill(review("reader", "COMMENTED"));

  it.each([
    ["a writer's approval of the head", [review("reader"), review("writer")], "writer"],
    ["one that follows a request for changes", [review("writer", "CHANGES_REQUESTED"), review("writer")], "writer"],
    ["one on a later page", [...chatter, review("writer")], "writer"],
    ["one before a draft", [review("writer"), review("writer", "PENDING")], "writer"],
    ["one of an earlier commit", [review("writer", "APPROVED", OLD)], null],
    ["one withdrawn on a later page", [review("writer"), ...chatter, review("writer", "CHANGES_REQUESTED")], null],
    ["one before a comment", [review("writer"), review("writer", "COMMENTED")], null],
    ["a dismissed one", [review("writer", "DISMISSED")], null],
    ["the author's, a reader's and a stranger's", [review("author"), review("reader"), review("stranger")], null],
    ["a bot's", [{ ...review("writer"), user: user("writer", "Bot") }], null],
    ["a deleted account's", [{ ...review("writer"), user: null }], null],
  ])("weighs %s", async (_, reviews, name) => {
    expect((await githubApproval(await settings(reviews))).name).toBe(name);
  });

  it("lends no approval of the head to a job on an earlier commit", async () => {
    expect((await githubApproval({ ...(await settings([review("writer")])), ONUS_HEAD: OLD })).name).toBeNull();
  });

  it("prints the name alone, and nothing when the API fails or the name is not plain", async () => {
    const script = (env) => execa(process.execPath, ["--import", "tsx", "ci/approval/main.ts", "github"], { env });
    expect((await script(await settings([review("writer")]))).stdout).toBe("writer");
    const failed = await script(await settings(500));
    expect(failed).toMatchObject({ stdout: "", stderr: expect.stringContaining("answered 500") });
    const odd = await settings([review("a\nb=c")], {
      "/repos/o/r/collaborators/a%0Ab%3Dc/permission": { permission: "write" },
    });
    expect(await script(odd)).toMatchObject({ stdout: "", stderr: expect.stringContaining("unusual") });
  });
});

describe("on GitLab", () => {
  const at = (hour) => `2025-01-01T${hour}:00:00.000Z`;
  const approval = (id, approved_at = at(13), username = `user${id}`) => ({ user: { id, username }, approved_at });
  const version = (id, head_commit_sha, hour) => ({ id, head_commit_sha, created_at: at(hour) });
  const nameFor = async (approved_by, { versions = [version(2, HEAD, 12), version(1, OLD, 10)], ...env } = {}) => {
    const CI_API_V4_URL = await forge({
      "/projects/5/merge_requests/7": { sha: HEAD, author: { id: 1, username: "user1" } },
      "/projects/5/merge_requests/7/approvals": { approved_by },
      "/projects/5/merge_requests/7/versions": versions,
      "/projects/5/members/all/1": { access_level: 50, state: "active" },
      "/projects/5/members/all/2": { access_level: 30, state: "active" },
      "/projects/5/members/all/3": { access_level: 20, state: "active" },
      "/projects/5/members/all/4": { access_level: 40, state: "blocked" },
    });
    const ids = { CI_MERGE_REQUEST_PROJECT_ID: "5", CI_MERGE_REQUEST_IID: "7", CI_COMMIT_SHA: HEAD };
    return (await gitlabApproval({ CI_API_V4_URL, ONUS_FORGE_TOKEN: TOKEN, ...ids, ...env })).name;
  };

  it.each([
    ["a developer's approval after the push", [approval(3), approval(2)], "user2"],
    ["one before the push", [approval(2, at(11))], null],
    ["one with no time", [approval(2, null)], null],
    ["the author's, a reporter's, a blocked user's and a stranger's", [1, 3, 4, 9].map((id) => approval(id)), null],
    ["a token's", [approval(2, at(13), "project_5_bot_abc")], null],
  ])("weighs %s", async (_, approvals, name) => {
    expect(await nameFor(approvals)).toBe(name);
  });

  it("goes by the last push of the head, and by the head of a merged result", async () => {
    const backAgain = [version(1, HEAD, 10), version(2, OLD, 12), version(3, HEAD, 14)];
    expect(await nameFor([approval(2)], { versions: backAgain })).toBeNull();
    expect(await nameFor([approval(2)], { versions: [version(1, OLD, 10)] })).toBeNull();
    expect(await nameFor([approval(2)], { CI_COMMIT_SHA: OLD })).toBeNull();
    expect(await nameFor([approval(2)], { CI_COMMIT_SHA: OLD, CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: HEAD })).toBe(
      "user2",
    );
  });
});
