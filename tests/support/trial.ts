// For the scripts that try a built Onus from outside, as a user would.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";

/** It holds the data folder too, and goes when the script ends. */
export const scratch = realpathSync(mkdtempSync(join(tmpdir(), "onus-trial-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
for (const name of Object.keys(process.env)) if (/^(ONUS_|DATABASE_URL)/.test(name)) delete process.env[name];
process.env.TEST_SCRATCH = scratch;
process.env.ONUS_HOME = join(scratch, "home");

export async function step<T>(title: string, work: () => Promise<T>): Promise<T> {
  const start = performance.now();
  const result = await work();
  console.log(`ok  ${title} (${((performance.now() - start) / 1000).toFixed(1)} s)`);
  return result;
}

export async function fetched(address: string, init?: RequestInit): Promise<string> {
  const response = await fetch(address, init);
  assert(response.ok, `${address} answered ${response.status}`);
  return response.text();
}

export function commandLine(program: string, cwd: string) {
  const onus = (...args: string[]) => execa(program, args, { cwd, reject: false });

  async function json(...args: string[]) {
    const { stdout, stderr, exitCode } = await onus(...args, "--json");
    assert.equal(exitCode, 0, `onus ${args.join(" ")}\n${stdout}\n${stderr}`);
    return JSON.parse(stdout);
  }

  async function whileServing(work: (url: string) => Promise<unknown>): Promise<void> {
    const server = onus("serve", "--port", "0");
    try {
      const [greeting] = await Promise.race([once(server.stdout, "data"), server.then(() => [""])]);
      const url = /http:\/\/\S+/.exec(greeting)?.[0];
      await work(url ?? assert.fail(`The server did not start: ${(await server).stderr}`));
    } finally {
      server.kill();
      process.stderr.write((await server).stderr);
    }
  }

  return { json, whileServing };
}
