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
  for await (const line of server.iterable({ preserveNewlines: false })) {
    const url = /http:\/\/\S+/.exec(line)?.[0];
    if (url) return { url, kill: (signal: NodeJS.Signals) => (server.kill(signal), server.then(() => undefined)) };
  }
  throw new Error(`The server did not start: ${(await server).stderr}`);
}
