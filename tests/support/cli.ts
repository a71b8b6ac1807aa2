import { once } from "node:events";
import { execa } from "execa";
import { onTestFinished } from "vitest";

export const BIN = new URL("../../bin/onus.mjs", import.meta.url).pathname;

export const onus = (args: string[], env: Record<string, string> = {}, input?: string) =>
  execa(process.execPath, [BIN, ...args], { reject: false, env, input });

/** The built dashboard on a free port. It ends with the test. */
export async function startServer(env: Record<string, string> = {}, flags: string[] = []) {
  const server = onus(["serve", "--port", "0", "--json", ...flags], env);
  onTestFinished(async () => {
    server.kill();
    await server;
  });
  const [greeting] = await Promise.race([once(server.stdout, "data"), server.then(() => [])]);
  const kill = (signal: NodeJS.Signals) => (server.kill(signal), server.then(() => undefined));
  if (greeting) return { url: JSON.parse(greeting).url, kill };
  throw new Error(`The server did not start: ${(await server).stderr}`);
}
