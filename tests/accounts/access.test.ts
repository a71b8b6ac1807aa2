import { globSync } from "tinyglobby";
import { expect, it } from "vitest";
import { appRouter } from "@/server/api/routers/root";
import { allows, ROLES } from "@/server/platform/roles";
import { call, newUser, sessionOf, WITH_ACCOUNTS } from "../support/accounts";
import { startServer } from "../support/cli";

/**
 * Procedures, routes and pages are discovered. Whatever reads needs a viewer and whatever writes needs an admin,
 * unless it is named here, so a new one cannot be left open without a line in this table.
 */
const EXCEPTIONS = {
  anybody: ["GET /api/health", "POST /api/session", "DELETE /api/session", "GET /sign-in"],
  viewer: ["account.changePassword", "tokens.create", "tokens.revoke", "POST /api/audit/open"],
  operator: [
    ...["audit.note", "audit.stance", "boards.move", "boards.repair", "examples.createBoard", "examples.run"],
    ...["demonstrations.start", "lab.askSpecKitty", "reviews.start", "reviews.startAccept", "settings.testModel"],
    ...["runs.start", "runs.verify", "runs.gate", "runs.repeat", "runs.cancel", "suites.start", "suites.cancel"],
    ...["standards.cancelIngest", "standards.readAgain", "POST /api/standards", "POST /api/audit/import"],
  ],
  admin: [
    "users.list",
    "provisions.source",
    "counterexamples.files",
    "counterexamples.source",
    "counterexamples.trial",
  ],
};

const neededBy = (name, reads) =>
  Object.keys(EXCEPTIONS).find((role) => EXCEPTIONS[role].includes(name)) ?? (reads ? "viewer" : "admin");

const REFUSALS = { 401: "must sign in", 403: "refused" };

/** None is given a valid input, so one that lets the caller in then complains of that. */
const procedures = (url) =>
  Object.entries(appRouter._def.procedures).map(([name, { _def }]) => ({
    name,
    needed: neededBy(name, _def.type !== "mutation"),
    async knock(headers) {
      if (_def.type !== "subscription") return (await call(url, headers, name)).status;
      const stream = await (await fetch(`${url}/api/trpc/${name}`, { headers })).text();
      return Number(/"httpStatus":(\d+)/.exec(stream)?.[1]);
    },
  }));

const pathOf = (file) => file.replace(/^app|\/\(.*?\)|\/(route|page)\.\w+$/g, "").replace(/\[+.*?\]+/g, "x") || "/";

const endpoint = (url, method, path) => ({
  name: `${method} ${path}`,
  needed: neededBy(`${method} ${path}`, method === "GET"),
  async knock(headers) {
    const response = await fetch(url + path, { method, headers, redirect: "manual" });
    await response.arrayBuffer();
    return response.headers.get("location")?.startsWith("/sign-in") ? 401 : response.status;
  },
});

async function routes(url) {
  const found = [];
  for (const file of globSync("app/**/route.*").filter((each) => each !== "app/api/trpc/[trpc]/route.ts")) {
    const methods = Object.keys(await import(`${process.cwd()}/${file}`)).filter((name) => /^[A-Z]+$/.test(name));
    expect(methods, file).not.toEqual([]);
    found.push(...methods.map((method) => endpoint(url, method, pathOf(file))));
  }
  return found;
}

it("lets nobody into a procedure, a route or a page without the role that it needs, and lets in all who have it", async () => {
  for (const role of ROLES) await newUser(role, role);
  const { url } = await startServer(WITH_ACCOUNTS);
  const pages = globSync("app/**/page.*").map((file) => endpoint(url, "GET", pathOf(file)));
  const doors = [...procedures(url), ...(await routes(url)), ...pages];
  expect(doors.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.values(EXCEPTIONS).flat()));

  const callers = [
    { who: "a stranger", headers: {} },
    { who: "an unknown token", headers: { authorization: `Bearer onus_${"0".repeat(64)}` } },
    { who: "an unknown session", headers: { cookie: "onus.session_token=unknown" } },
  ];
  for (const role of ROLES) callers.push({ who: role, role, headers: await sessionOf(url, `${role}@example.com`) });

  const wrong = [];
  for (const { who, role, headers } of callers) {
    for (const { name, needed, knock } of doors) {
      // A session would be ended by one of these.
      if (needed === "anybody" && role) continue;
      const wanted = needed === "anybody" || (role && allows(role, needed)) ? "let in" : REFUSALS[role ? 403 : 401];
      const status = await knock(headers);
      const found = REFUSALS[status] ?? (status < 500 ? "let in" : `status ${status}`);
      if (found !== wanted) wrong.push(`${name}, for ${who}: ${found}, and not ${wanted}`);
    }
  }
  expect(wrong).toEqual([]);
});
