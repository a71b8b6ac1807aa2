// Installs Onus in an empty folder, as a user would, and tries all that loads a file or a native package at run time.
// With no argument it packs this checkout. An argument is installed instead: a tarball, or a git URL.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { createTRPCClient, httpLink } from "@trpc/client";
import { execa } from "execa";
import type { AppRouter } from "@/server/api/routers/root";
import { column, pdfOf } from "./support/pdf";
import { repository } from "./support/repository";
import { commandLine, fetched, scratch, step } from "./support/trial";

const MAX_TARBALL_BYTES = 8 * 2 ** 20;
const PATIENCE_MS = 120_000;
const RULE = "The max retries shall not exceed 3.";

const folder = join(scratch, "app");
const { json, whileServing } = commandLine(join(folder, "node_modules/.bin/onus"), folder);

async function pack(): Promise<string> {
  const { stdout } = await execa("npm", ["pack", "--silent", "--pack-destination", scratch], { stderr: "inherit" });
  const tarball = join(scratch, stdout.trim());
  const { size } = statSync(tarball);
  assert(size < MAX_TARBALL_BYTES, `The tarball has grown to ${size} bytes. Look at "files" in package.json.`);
  return tarball;
}

async function install(source: string): Promise<void> {
  mkdirSync(folder);
  const flags = ["--prefix", folder, "--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"];
  await execa("npm", ["install", source, ...flags], { cwd: folder });
}

async function loadPages(url: string): Promise<void> {
  const manifest = readFileSync(join(folder, "node_modules/onus/.next/app-path-routes-manifest.json"), "utf8");
  const pages = Object.entries<string>(JSON.parse(manifest)).filter(([source]) => /^(?!\/_).*\/page$/.test(source));
  const assets = new Set(["/icon.svg"]);
  for (const [, path] of pages) {
    const html = await fetched(url + path.replace(/\[\w+\]/g, "any"));
    for (const [, asset] of html.matchAll(/(?:src|href)="(\/_next\/[^"]+)"/g)) assets.add(asset);
  }
  assert(assets.size > pages.length, "The pages name no scripts.");
  for (const asset of assets) await fetched(url + asset);
}

async function tryDashboard(url: string): Promise<void> {
  const api = createTRPCClient<AppRouter>({ links: [httpLink({ url: `${url}/api/trpc` })] });
  await step("every page, with its scripts, styles and fonts", () => loadPages(url));

  await step("the example reaches its verdict, and its export verifies", async () => {
    const { id } = await api.examples.run.mutate({ name: "weather-station", scenario: "sound-fix" });
    const deadline = Date.now() + PATIENCE_MS;
    while (/QUEUED|RUNNING/.test((await api.runs.get.query({ id })).state) && Date.now() < deadline) await delay(200);
    assert.equal((await api.runs.get.query({ id })).verdict, "VERIFIED + COMPLIANT");
    await json("audit", "export", id, "--out", "run.jsonl");
    await json("audit", "verify", "run.jsonl");
  });

  await step("an uploaded PDF, and a predicate on Python source", async () => {
    const heading = column(["1 Sending"], { y: 70, size: 14, font: "bold" });
    const body = new Uint8Array(pdfOf([[...heading, ...column([RULE])]]));
    await fetched(`${url}/api/standards?id=SEND&revision=1&fileName=send.pdf`, { method: "POST", body });
    await fetched(`${url}/api/standards?id=HUM&revision=1&fileName=hum.adoc`, { method: "POST", body: "It MUST hum." });
    const project = repository({
      "onus.json": JSON.stringify({
        standards: [{ id: "SEND", revision: "1" }],
        normative_applicability: [{ section: "1", applicability: "APPLICABLE", reason: "it sends" }],
      }),
      "send.py": "MAX_RETRIES = 3\n\ndef may_retry(tries):\n    return tries < MAX_RETRIES\n",
    });
    assert.equal((await json("verify", "--project", project)).verdict, "COMPLIANT, NO CHANGE MADE");
  });

  await step("onus next, with its prompt", async () => {
    const { projectId, mission } = await api.examples.createBoard.mutate();
    const { path } = (await api.projects.list.query()).find(({ id }) => id === projectId)!;
    assert.equal((await json("next", "--repo", path, "--mission", mission)).mission_slug, mission);
    assert(readFileSync(join(folder, "node_modules/onus/server/boards/engine/prompts/specify.md"), "utf8"));
  });
}

const source = process.argv[2] ?? (await step("npm pack", pack));
await step("npm install", () => install(source));
await step("onus doctor", () => json("doctor"));
await whileServing(tryDashboard);
