import { once } from "node:events";
import { execa } from "execa";
import { onTestFinished } from "vitest";

export const BIN = new URL("../../bin/onus.mjs", import.meta.url).pathname;

export const onus = (args: string[], env: Record<string, string> = {}, input?: string) =>
  execa(process.execPath, [BIN, ...args], { reject: false, env, input });

/** The built dashboard on a free port. It ends with the test. */
export async function startServer(env: Record<string, string> = {}) {
  const server = onus(["serve", "--port", "0"], env);
  onTestFinished(async () => {
    server.kill();
    await server;
  });
  // Leaving a loop over the server's lines would wait for it to end.
  const [greeting] = await Promise.race([once(server.stdout, "data"), server.then(() => [""])]);
  const url = /http:\/\/\S+/.exec(greeting)?.[0];
  if (url) return { url, kill: (signal: NodeJS.Signals) => (server.kill(signal), server.then(() => undefined)) };
  throw new Error(`The server did not start: ${(await server).stderr}`);
}
