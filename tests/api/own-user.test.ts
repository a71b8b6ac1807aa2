import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { connect, createServer } from "node:net";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, it, onTestFinished } from "vitest";
import { OwnUserGate } from "@/server/api/http/own-user";
import { ownerByLsof, ownerInTable, ownerOfOtherEnd } from "@/server/api/http/socket-owner";
import { writeUserFile } from "@/server/platform/write-file";
import { onus, startServer } from "../support/cli";
import { lacks } from "../support/machine";
import { frameProject, HEADER_REQUEST } from "../support/project";
import { newFolder, write } from "../support/repository";

const STRANGER = { uid: 54321, gid: 54321, cwd: "/", reject: false };
/** Only root can act as a second user. */
const lacksStranger = lacks("curl") || spawnSync("true", STRANGER).status !== 0;
const hasIPv6 = Object.values(networkInterfaces()).some((each) => each!.some(({ address }) => address === "::1"));
const curl = async (args: string[], as = {}) => (await execa("curl", ["-qsi", "--noproxy", "*", ...args], as)).stdout;

async function listening(server, host: string) {
  await once(server.listen(0, host), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

async function connection(host: string, to: string) {
  const server = createServer({ allowHalfOpen: true });
  const client = connect(await listening(server, host), to);
  const [socket] = await once(server, "connection");
  onTestFinished(() => void (client.destroy(), socket.destroy()));
  return { client, socket };
}

describe("the owner of a connection", () => {
  const pairs = [["127.0.0.1", "127.0.0.1"]];
  if (hasIPv6) pairs.push(["::1", "::1"], ["127.0.0.1", "::ffff:127.0.0.1"], ["::ffff:127.0.0.1", "127.0.0.1"]);

  it.each(pairs)("is found on %s, reached as %s", async (host, to) => {
    const { socket } = await connection(host, to);
    expect(await ownerOfOtherEnd(socket)).toBe(process.geteuid!());
    if (!lacks("lsof", "-v")) expect(await ownerByLsof(socket)).toBe(process.geteuid!());
  });

  it("is nobody once the client has closed it, though the table then shows root", async () => {
    const { client, socket } = await connection("127.0.0.1", "127.0.0.1");
    const { localAddress, localPort, remoteAddress, remotePort } = socket;
    await once(client.destroy(), "close");
    expect(await ownerOfOtherEnd({ localAddress, localPort, remoteAddress, remotePort })).toBeNull();
  });

  it("is not the server's own end, nor a socket with the same ports at another address", () => {
    const row = (from, to, uid) => `  0: ${from} ${to} 01 00000000:00000000 00:00000000 00000000 ${uid} 0 77 1\n`;
    const others = row("0100007F:0BB8", "0100007F:9C40", 1000) + row("0200007F:9C40", "0100007F:0BB8", 1000);
    const ends = { localAddress: "127.0.0.1", localPort: 3000, remoteAddress: "127.0.0.1", remotePort: 40000 };
    expect(ownerInTable(others, ends)).toBeNull();
    expect(ownerInTable(others + row("0100007F:9C40", "0100007F:0BB8", 1001), ends)).toBe(1001);
  });
});

describe.skipIf(lacksStranger)("another user", () => {
  it("gets nothing from the server but its health", async () => {
    const { url } = await startServer();
    const list = [`${url}/api/trpc/runs.list`, "-H", "content-type: application/json", "-d", '{"limit": 1}'];
    const upgrade = [`${url}/api/health`, "-m", "20", "-H", "connection: upgrade", "-H", "upgrade: websocket"];
    expect(await curl(list)).toMatch(/^HTTP\S+ 200[^]*"runs"/);
    for (const args of [
      list,
      upgrade,
      [url],
      [`${url}/api/runs/x/export`],
      ["--path-as-is", `${url}/api/health/../session`],
    ])
      expect(await curl(args, STRANGER)).toMatch(/^HTTP\S+ 403[^]*only the user who started it/);
    expect(await curl([`${url}/api/health`], STRANGER)).toMatch(/^HTTP\S+ 200/);
  });

  it("gets in, as a relay would, only by the link on the terminal, which works once", async () => {
    const shown: string[] = [];
    const gate = new OwnUserGate((message) => shown.push(message));
    const server = createHttpServer(async (request, response) => {
      const refusal = await gate.refusalOf(request);
      response.writeHead(refusal?.status ?? 200, refusal?.headers).end(refusal?.message);
    });
    const url = `http://127.0.0.1:${await listening(server, "127.0.0.1")}`;
    const refused = await curl([url, "-H", "host: localhost:1"], STRANGER);
    expect(await curl([`${url}/?key=guess`], STRANGER)).toMatch(/^HTTP\S+ 403/);
    expect(shown).toEqual([expect.stringContaining(`${url}/?key=`)]);
    const link = shown[0].split(" ").at(-1)!;
    expect(refused).not.toContain(link.split("=")[1]);
    const [, cookie] = /set-cookie: ([^;]+)/i.exec(await curl([link], STRANGER))!;
    expect(await curl([url, "-b", cookie], STRANGER)).toMatch(/^HTTP\S+ 200/);
    for (const args of [[link], [url, "-b", `${cookie}x`]]) expect(await curl(args, STRANGER)).toMatch(/^HTTP\S+ 403/);
  });

  it.each([0o755, 0o1777])("reads nothing in a data folder that was made with mode %i", async (mode) => {
    const home = mkdtempSync(join(tmpdir(), "onus-open-"));
    onTestFinished(() => rmSync(home, { recursive: true, force: true }));
    chmodSync(write(home, { "suites/old/result.json": "{}" }), mode);
    const readable = async () => (await execa("find", [home, "-type", "f", "-readable"], STRANGER)).stdout;
    expect(await readable()).toContain("result.json");
    const { stdout } = await onus(["run", HEADER_REQUEST, "--no-change", "--project", frameProject()], {
      ONUS_HOME: home,
    });
    expect(stdout).toContain("VERDICT");
    expect(await readable()).toBe("");
    expect(statSync(home).mode & 0o7777).toBe(mode === 0o755 ? 0o700 : mode);
  });
});

it("keeps an export's draft private, and a private file so", async () => {
  const folder = newFolder();
  const [path, modes] = [join(folder, "trail.jsonl"), [] as number[]];
  async function* pieces() {
    yield "a";
    await expect.poll(() => readdirSync(folder).some((name) => name.endsWith(".part"))).toBe(true);
    modes.push(
      statSync(
        join(
          folder,
          readdirSync(folder).find((name) => name.endsWith(".part"))!,
        ),
      ).mode & 0o777,
    );
  }
  await writeUserFile(path, pieces());
  expect(statSync(path).mode).toBe(statSync(join(write(folder, { plain: "" }), "plain")).mode);
  chmodSync(path, 0o640);
  await writeUserFile(path, pieces());
  expect([...modes, statSync(path).mode & 0o777, readFileSync(path, "utf8")]).toEqual([0o600, 0o600, 0o640, "a"]);
});
