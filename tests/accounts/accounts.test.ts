import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { createToken, revokeToken } from "@/server/accounts/tokens";
import { removeUser, setPassword, setRole } from "@/server/accounts/users";
import { checkAccess } from "@/server/api/http/check-access";
import { database } from "@/server/platform/db/client";
import { exposureOn } from "@/server/platform/exposure";
import { call, newUser, PASSWORD, sessionOf, trySignIn, WITH_ACCOUNTS } from "../support/accounts";
import { onus, startServer } from "../support/cli";
import { frameProject, HEADER_REQUEST } from "../support/project";
import { newFolder, write } from "../support/repository";

const ADMIN = "admin@example.com";
const bearer = ({ token }) => ({ authorization: `Bearer ${token}` });
const actorsOf = async (kind) =>
  (await (await database()).event.findMany({ where: { kind }, orderBy: { seq: "asc" } })).map(({ actor }) => actor);

describe("accounts", () => {
  it("are needed beyond loopback, where a server does not start without an admin", async () => {
    for (const host of ["127.0.0.1", "localhost", "::1"]) expect(exposureOn(host).accounts).toBe(false);
    for (const host of ["0.0.0.0", "::", "192.0.2.1"])
      await expect(checkAccess(exposureOn(host), host, vi.fn())).rejects.toThrow("no admin yet");
    expect(await onus(["serve", "--port", "0"], WITH_ACCOUNTS)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("onus user add"),
    });
  });

  it("are managed from the command line", async () => {
    const add = (password) => onus(["user", "add", "Admin@Example.com", "--role", "admin"], {}, password);
    expect(await add("short\n")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("12 to 128") });
    expect((await add(`\uFEFF${PASSWORD}\r\n`)).exitCode).toBe(0);
    expect((await onus(["user", "role", ADMIN, "viewer"])).stderr).toContain("last admin");
    await expect(removeUser(ADMIN, "test")).rejects.toThrow("last admin");
    expect((await onus(["user", "list"])).stdout).toBe(`admin     ${ADMIN}`);

    const { stdout: token } = await onus(["token", "create", ADMIN, "--name", "CI", "--role", "viewer"]);
    expect(token).toMatch(/^onus_[\da-f]{64}$/);
    const db = await database();
    const stored = JSON.stringify([
      await db.apiToken.findMany(),
      await db.account.findMany(),
      await db.event.findMany(),
    ]);
    for (const secret of [token, PASSWORD]) expect(stored).not.toContain(secret);
    const [{ id }] = JSON.parse((await onus(["token", "list", "--json"])).stdout);
    expect((await onus(["token", "revoke", id])).stdout).toContain("Revoked");
    expect(await db.apiToken.count()).toBe(0);
  });

  it("share their sessions and their sign-in limit between servers", async () => {
    const env = { ...WITH_ACCOUNTS, ONUS_TRUSTED_PROXIES: "127.0.0.1" };
    const [{ url }, { url: other }] = await Promise.all([startServer(env), startServer(env)]);
    const { email } = await newUser("shared", "viewer");
    const session = await sessionOf(url, email);
    expect((await call(other, session, "account.me")).data).toEqual({ actor: email, role: "viewer" });
    await fetch(`${other}/api/session`, { method: "DELETE", headers: session });
    expect((await call(url, session, "account.me")).status).toBe(401);

    const statuses = [];
    for (const at of [url, other, url, other, url, other])
      statuses.push((await trySignIn(at, email, "mistyped")).status);
    expect(statuses).toEqual([401, 401, 401, 401, 401, 429]);
    expect((await trySignIn(url, email)).status).toBe(429);
    expect((await trySignIn(url, email, PASSWORD, { "x-forwarded-for": "192.0.2.7" })).status).toBe(204);
    await setPassword({ email, password: PASSWORD }, "test");
    expect((await trySignIn(url, email)).status).toBe(204);
    expect((await fetch(`${url}/api/auth/sign-up/email`, { method: "POST" })).status).toBe(404);
  });

  it("confine projects, name the actor, and lose their access at once", async () => {
    const [project, outside] = [frameProject(), frameProject()];
    const empty = newFolder();
    symlinkSync(outside, join(empty, "link"));
    const { url } = await startServer({ ...WITH_ACCOUNTS, ONUS_PROJECT_ROOTS: `${project}:${empty}` });
    const admin = await sessionOf(url, ADMIN);
    for (const path of [outside, join(empty, "link"), join(empty, "link/absent"), `${empty}/..`])
      expect((await call(url, admin, "projects.add", { path })).message).toContain("ONUS_PROJECT_ROOTS");
    const projectId = (await call(url, admin, "projects.add", { path: project })).data.id;
    expect(await actorsOf("project.added")).toEqual([ADMIN]);

    const { email } = await newUser("operator", "operator");
    const token = await createToken({ email, name: "CI" }, "test");
    const as = (procedure, input) => call(url, bearer(token), procedure, input);
    const start = (change) => as("runs.start", { projectId, request: HEADER_REQUEST, change });
    expect((await start({ kind: "none" })).status).toBe(200);
    expect(await actorsOf("run.queued")).toEqual([email]);
    expect(await start({ kind: "agent", name: "any" })).toMatchObject({
      status: 403,
      message: expect.stringContaining("only an admin"),
    });
    expect((await as("tokens.create", { name: "Successor", role: "viewer" })).status).toBe(403);
    const upload = `${url}/api/standards?id=A&revision=1&fileName=a.md&licence=PUBLIC`;
    expect((await fetch(upload, { method: "POST", headers: bearer(token), body: "# A" })).status).toBe(403);
    await setRole(email, "viewer", "test");
    expect((await start({ kind: "none" })).status).toBe(403);

    const query = new URLSearchParams({ input: JSON.stringify({ projectId }) });
    const stream = await fetch(`${url}/api/trpc/boards.follow?${query}`, { headers: bearer(token) });
    await revokeToken(token, "test");
    expect(await stream.text()).toMatch(/event: connected.*UNAUTHORIZED/s);
    expect((await as("projects.list")).status).toBe(401);

    const expired = await createToken({ email, name: "Old", days: 1 }, "test");
    await (await database()).apiToken.update({ where: { id: expired.id }, data: { expiresAt: new Date(0) } });
    expect((await call(url, bearer(expired), "projects.list")).status).toBe(401);

    write(project, { "frame.md": { link: join(outside, "frame.md") } });
    expect(JSON.stringify(await call(url, admin, "projects.get", { id: projectId }))).toContain("ONUS_PROJECT_ROOTS");

    const { headers } = await fetch(`${url}/sign-in`);
    expect(headers.get("content-security-policy")).toMatch(/script-src 'self' 'nonce-[^']+';.*frame-ancestors 'none'/);
    expect(headers.get("x-content-type-options")).toBe("nosniff");
  });
});
