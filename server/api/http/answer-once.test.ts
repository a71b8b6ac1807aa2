import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { expect, it, vi } from "vitest";
import { POST as upload } from "@/app/api/standards/route";
import { POST as trpc } from "@/app/api/trpc/[trpc]/route";
import { database } from "@/server/platform/db/client";
import { declareExposure } from "@/server/platform/exposure";
import { frameProject, HEADER_REQUEST } from "@/tests/support/project";
import { answerOnce } from "./answer-once";

const ANN = { actor: "ann@example.com", role: "admin" };
const post = (path, key, body) =>
  new Request(`http://localhost${path}`, {
    method: "POST",
    headers: { "content-type": "application/json", ...(key && { "idempotency-key": key }) },
    body,
  });

function work(status = 200) {
  const handle = vi.fn(async (request) => {
    await request.text();
    await delay(20);
    return Response.json({ secret: `onus_${randomUUID()}` }, { status });
  });
  const key = randomUUID();
  const ask = async ({ caller = ANN, body = "{}" } = {}) =>
    (await (await answerOnce(post("/x", key, body), caller, handle)).json()).secret;
  return { handle, key, ask };
}

it("does the work once for requests that race, and for one that comes later", async () => {
  const { handle, ask } = work();
  expect(new Set([...(await Promise.all([ask(), ask(), ask()])), await ask()]).size).toBe(1);
  expect(handle).toHaveBeenCalledTimes(1);
  await expect(ask({ body: "[]" })).rejects.toThrow("used for another request");
});

it("gives no caller another's answer, and stores neither the answer nor the key in clear", async () => {
  const { key, ask } = work();
  const others = [{ actor: "bob@example.com" }, { role: "viewer" }, { credential: { kind: "token", id: "t" } }];
  const secrets = await Promise.all([{}, ...others].map((other) => ask({ caller: { ...ANN, ...other } })));
  expect(new Set(secrets).size).toBe(4);
  const rows = await (await database()).receipt.findMany();
  const stored = rows.map(({ id, answer }) => id + Buffer.from(answer).toString("latin1")).join();
  for (const text of [key, ...secrets]) expect(stored).not.toContain(text);
});

it("lets a request that was refused, or that threw, be tried again", async () => {
  const { handle, ask } = work(409);
  handle.mockRejectedValueOnce(new Error("broke"));
  await expect(ask()).rejects.toThrow("broke");
  expect(await ask()).not.toBe(await ask());
});

it("does not repeat work whose process went silent, and forgets it after a day", async () => {
  const { handle, ask } = work();
  const age = async (ms) =>
    (await database()).receipt.updateMany({ data: { answer: null, heartbeatAt: new Date(Date.now() - ms) } });
  await ask();
  await age(120_000);
  await expect(ask()).rejects.toThrow("See whether it took effect");
  expect(handle).toHaveBeenCalledTimes(1);
  await age(25 * 3600_000);
  await ask();
  expect(await (await database()).receipt.count()).toBe(1);
});

it("covers procedures and uploads, and leaves a request with no key or a new key alone", async () => {
  declareExposure({ accounts: false, origin: null });
  const context = { params: Promise.resolve({}) };
  const call = async (name, input, key?) =>
    (await trpc(post(`/api/trpc/${name}`, key, JSON.stringify(input)), context)).json();
  const projectId = (await call("projects.add", { path: frameProject() })).result.data.id;
  const start = (key?) => call("runs.start", { projectId, request: HEADER_REQUEST, change: { kind: "none" } }, key);
  const key = randomUUID();
  const ids = (await Promise.all([start(key), start(key), start(randomUUID()), start(), start()])).map(
    ({ result }) => result.data.id,
  );
  expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 0, 2, 3, 4]);
  expect(await (await database()).run.count()).toBe(4);
  expect((await start("short")).error).toMatchObject({
    message: expect.stringContaining("16 to 255"),
    data: { httpStatus: 400 },
  });

  const uploadKey = randomUUID();
  const send = () =>
    upload(post("/api/standards?id=U&revision=1&fileName=u.md", uploadKey, "# U\n\nIt shall hum.\n"), context);
  // An upload of what is stored already would answer 200.
  expect([(await send()).status, (await send()).status]).toEqual([201, 201]);
});
