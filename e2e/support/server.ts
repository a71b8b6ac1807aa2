import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../../bin/onus.mjs", import.meta.url));

/** The first account of a server that has accounts. */
export const [ADMIN, PASSWORD] = ["admin@example.com", "a long enough password"];

export interface Dashboard {
  url: string;
  pid: number | undefined;
  /** Its ONUS_HOME. */
  home: string;
  /** A folder for a spec's own files, removed with the server. */
  scratch: string;
  stop: () => Promise<void>;
}

/** The built server on an empty database, blind to the developer's own model and data. */
export async function startDashboard(env: Record<string, string> = {}): Promise<Dashboard> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "onus-e2e-")));
  const home = join(scratch, "home");
  const inherited = Object.entries(process.env).filter(([name]) => !/^(ONUS_|DATABASE_URL|FORCE_COLOR)/.test(name));
  const variables = { NODE_ENV: "production" as const, ...Object.fromEntries(inherited), ...env, ONUS_HOME: home };
  if (env.ONUS_URL)
    execFileSync(process.execPath, [CLI, "user", "add", ADMIN, "--role", "admin"], { env: variables, input: PASSWORD });
  const server = spawn(process.execPath, [CLI, "serve", "--port", "0"], {
    env: variables,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill();
    await exited;
    rmSync(scratch, { recursive: true, force: true });
  };
  const announced = new Promise<string>((resolve) => {
    let printed = "";
    server.stdout.on("data", (chunk) => {
      printed += chunk;
      const url = /(http:\/\/\S+)\s/.exec(printed)?.[1];
      if (url) resolve(url);
    });
  });
  const url = await Promise.race([announced, exited.then(() => null)]);
  if (url) return { url, pid: server.pid, home, scratch, stop };
  await stop();
  throw new Error('The server ended before it was ready. Has "npm run build" been run?');
}
