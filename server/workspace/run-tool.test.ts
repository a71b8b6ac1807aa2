import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { runTool } from "./run-tool";
import { newFolder, read } from "@/tests/support/repository";

const shell = (script, options?) => runTool("sh", ["-c", script], options);

describe("a tool", () => {
  it("is given its input and returns its output, byte for byte", async () => {
    const input = Buffer.alloc(3_000_000, Buffer.from([0, 0xff, 0x0d, 0x0a]));
    expect((await runTool("cat", [], { input })).stdout.equals(input)).toBe(true);
  });

  it("need not read its input, and does not wait for one that is not given", async () => {
    expect((await runTool("true", [], { input: Buffer.alloc(3_000_000) })).failure).toBeUndefined();
    expect((await runTool("cat", [])).stdout).toHaveLength(0);
  });

  it("sees only the environment that it is given", async () => {
    expect(String((await runTool("/usr/bin/env", [], { env: { ONLY: "this" } })).stdout)).toBe("ONLY=this\n");
  });

  it.each([
    ["echo out; echo ' no such ref' >&2; exit 128", /^no such ref$/],
    ["exit 1", /^Command failed with exit code 1: sh -c exit 1$/],
    ["kill -KILL $$", /^Command was killed with SIGKILL/],
  ])("says why `%s` failed", async (script, reason) => {
    expect(await shell(script)).toEqual({ failure: { reason: expect.stringMatching(reason), notFound: false } });
  });

  it.each(["exec sleep 60", "trap 'exit 0' TERM; while :; do sleep 0.05; done"])(
    "times out in `%s`",
    async (script) => {
      expect((await shell(script, { timeoutMs: 300 })).failure.reason).toMatch(/^Command timed out/);
    },
  );

  it("fails, and does not throw, where it cannot be started", async () => {
    expect((await runTool("no-such-program", [])).failure.notFound).toBe(true);
    expect((await runTool("true", [], { cwd: import.meta.filename })).failure.reason).toContain("ENOTDIR");
    expect((await runTool("true", ["a\0b"])).failure.reason).toContain("null bytes");
  });

  it("is stopped when Onus is", async () => {
    const folder = newFolder();
    const script =
      "trap 'echo stopped > state; exit' TERM; echo started > state; for _ in $(seq 600); do sleep 0.1; done";
    const program = `import { runTool } from ${JSON.stringify(join(import.meta.dirname, "run-tool"))};
      void runTool("sh", ["-c", ${JSON.stringify(script)}], { cwd: ${JSON.stringify(folder)} });`;
    const onus = execa(process.execPath, ["--import=tsx", "--input-type=module", "-e", program], { reject: false });
    await expect.poll(() => read(folder, "state"), { timeout: 30_000 }).toBe("started\n");
    onus.kill();
    expect((await onus).signal).toBe("SIGTERM");
    await expect.poll(() => read(folder, "state"), { timeout: 30_000 }).toBe("stopped\n");
  });
});
