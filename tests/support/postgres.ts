import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import pg from "pg";
import { globSync } from "tinyglobby";

// Debian keeps the server's programs off the PATH.
const FOLDER = [
  ...(process.env.PATH ?? "").split(delimiter),
  ...globSync("*/bin", { cwd: "/usr/lib/postgresql", onlyDirectories: true, absolute: true, expandDirectories: false }),
].find((folder) => existsSync(join(folder, "initdb")));

/** For `it.skipIf(lacksPostgres)`. CI must have it, so nothing is skipped there. */
export const lacksPostgres = !FOLDER && !process.env.CI;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A real server of its own, on loopback. */
export async function startPostgres({ durable = false } = {}) {
  if (!FOLDER) throw new Error("PostgreSQL's initdb was not found. Install the package postgresql.");
  const [data, port] = [mkdtempSync(join(tmpdir(), "onus-postgres-")), await freePort()];
  // It refuses to run as root.
  const idOf = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  const user = process.getuid?.() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
  if (user) chownSync(data, user.uid, user.gid);
  const run = (program: string, ...args: string[]) =>
    execa(join(FOLDER, program), ["-D", data, ...args], { ...user, cwd: data });
  const settings = `-p ${port} -h 127.0.0.1 -k '' -c fsync=${durable}`;
  const start = () => run("pg_ctl", "start", "-l", join(data, "log"), "-o", settings);
  const stop = (mode: "fast" | "immediate") => run("pg_ctl", "stop", "-m", mode);
  await run("initdb", "--username=onus", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync");
  await start();
  const remove = () => stop("immediate").finally(() => rmSync(data, { recursive: true, force: true }));
  return { url: `postgresql://onus@127.0.0.1:${port}/postgres`, start, stop, remove };
}

/** The URL of an empty database, by default on the server that all tests share. */
export async function newDatabase(server = process.env.TEST_POSTGRES!) {
  const [client, name] = [new pg.Client(server), `test_${randomBytes(6).toString("hex")}`];
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
  return new URL(name, server).href;
}
