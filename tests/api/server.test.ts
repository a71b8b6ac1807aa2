import { existsSync } from "node:fs";
import { request } from "node:http";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { workFolder } from "@/server/platform/jobs/carry-out";
import { newProject } from "@/server/projects/project";
import { cancelRun, repeatRun } from "@/server/runs/act-on-run";
import { runDetail } from "@/server/runs/read-runs";
import { submitRun } from "@/server/runs/submit";
import { onus, startServer } from "../support/cli";
import { CHECKSUM_REQUEST, frameProject, GOOD_HEADER, HEADER_REQUEST, sumCheck } from "../support/project";
import { patiently } from "../support/workers";

const queue = (folder, text = HEADER_REQUEST) =>
  submitRun({ project: newProject(folder), actor: "test", request: text, change: { kind: "none" } });
const stateOf = (id) => patiently(async () => (await runDetail(id)).state);

/** A run whose check waits, in a process that can be told from any other. */
async function slowRun(seconds) {
  const sleeper = `sleep ${seconds}.${process.pid}`;
  const id = await queue(
    frameProject({ normative_checks: [sumCheck({ command: `${sleeper} & wait` })] }),
    CHECKSUM_REQUEST,
  );
  const sleeping = () =>
    patiently(async () => (await execa("ps", ["-eo", "args"])).stdout.split("\n").includes(sleeper));
  await sleeping().toBe(true);
  return { id, sleeping };
}

describe("the queue", () => {
  it("keeps a run until a server starts, and lets a waiting one be cancelled", async () => {
    const root = frameProject({}, { "header.js": GOOD_HEADER });
    const [kept, dropped] = [await queue(root), await queue(root)];
    await cancelRun(dropped, "test");
    await startServer();
    await stateOf(kept).toBe("FINISHED");
    expect((await runDetail(kept)).verdict).toBe("COMPLIANT, NO CHANGE MADE");
    expect(await runDetail(dropped)).toMatchObject({ state: "CANCELLED", chain: { sealed: true, length: 2 } });
    await expect(cancelRun(kept, "test")).rejects.toThrow("already ended");
  });

  it("cancels a running run, with its commands and its copy", async () => {
    await startServer();
    const { id, sleeping } = await slowRun(600);
    await cancelRun(id, "test");
    await stateOf(id).toBe("CANCELLED");
    await sleeping().toBe(false);
    await patiently(() => existsSync(workFolder(id))).toBe(false);
    expect(await runDetail(id)).toMatchObject({ verdict: null, chain: { sealed: true } });
  });

  it.each(["SIGTERM", "SIGKILL"])("marks a run as interrupted by %s, and can run it again", async (signal) => {
    const first = await startServer();
    const { id } = await slowRun(4);
    await first.kill(signal);
    await startServer();
    await stateOf(id).toBe("INTERRUPTED");
    await patiently(() => existsSync(workFolder(id))).toBe(false);
    expect((await runDetail(id)).chain).toMatchObject({ intact: true, sealed: true });
    await stateOf(await repeatRun(id, "test")).toBe("FINISHED");
  });
});

describe("the server", () => {
  const statusOf = (url, headers, method = "GET") =>
    new Promise((resolve, reject) =>
      request(url, { headers, method }, (response) => resolve(response.resume().statusCode))
        .on("error", reject)
        .end(),
    );

  it("refuses a foreign Host or Origin", async () => {
    const { url } = await startServer();
    const health = `${url}/api/health`;
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    for (const headers of [{}, { origin: url }, { host: "localhost:9", origin: "http://localhost:9" }])
      expect(await statusOf(health, headers)).toBe(200);
    const foreign = [
      { host: "evil.example" },
      { host: "127.0.0.1.evil.example" },
      { origin: "http://evil.example" },
      { origin: "http://127.0.0.1:1" },
      { origin: "null" },
      { "sec-fetch-site": "cross-site" },
    ];
    for (const headers of foreign) {
      for (const address of [health, url, `${url}/api/trpc/projects.list`])
        expect(await statusOf(address, headers)).toBe(403);
      expect(await statusOf(`${url}/api/trpc/projects.add`, headers, "POST")).toBe(403);
    }
    expect(await statusOf(url, { "sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate" })).toBe(200);
  });

  it("names a port that is taken", async () => {
    const { port } = new URL((await startServer()).url);
    expect(await onus(["serve", "--port", port])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(`Port ${port} is in use`),
    });
  });
});
