import { chmodSync, readdirSync, renameSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { homeFolder } from "@/server/platform/folders";
import { openCopy } from "@/tests/support/copy";
import { newFolder, read, repository, write } from "@/tests/support/repository";
import { KnownHashes, LEAST_SOURCE_BYTES, SETTLING_MS } from "./known-hashes";
import { listSource, sourceFiles } from "./list-source";
import { fingerprintProject, withScratchStore } from "./tree-store";

const large = () =>
  repository({ "table.bin": "x".repeat(LEAST_SOURCE_BYTES), "limit.js": "125\n", "src/a.js": "a\n", "b.js": "b\n" });

const known = async (root) => [...(await KnownHashes.load(root, "sha1", await listSource(root))).versions.keys()];

const hashedAfresh = (root) =>
  withScratchStore(root, async (store) => store.record(await sourceFiles(root), { keepContent: false }));

async function learnOnceSettled(root) {
  vi.setSystemTime(Date.now() + 2 * SETTLING_MS);
  await fingerprintProject(root);
  vi.useRealTimers();
}

afterEach(() => vi.useRealTimers());

describe("known hashes", () => {
  it("hold a file only once it has settled, and give the same fingerprint", async () => {
    const root = large();
    vi.setSystemTime(statSync(join(root, "table.bin")).ctimeMs);
    const first = await fingerprintProject(root);
    expect(await known(root)).toEqual([]);
    await learnOnceSettled(root);
    expect(await known(root)).toEqual(["b.js", "limit.js", "src/a.js", "table.bin"]);
    expect(await fingerprintProject(root)).toBe(first);
  });

  it.each([
    [
      "an edit that keeps the size and the time",
      (root) => utimesSync(join(write(root, { "limit.js": "126\n" }), "limit.js"), 1000, 1000),
    ],
    ["a new mode", (root) => chmodSync(join(root, "limit.js"), 0o755)],
    ["a new file", (root) => write(root, { "src/new.js": "n\n" })],
    ["a renamed folder", (root) => renameSync(join(root, "src"), join(root, "lib"))],
    ["a newly ignored file", (root) => write(root, { ".git/info/exclude": "draft.js\n" })],
    ["a removal", (root) => write(root, { "src/a.js": null })],
    ["a file that became a folder", (root) => write(write(root, { "b.js": null }), { "b.js/c.js": "c\n" })],
  ])("do not hide %s", async (_, change) => {
    const root = write(large(), { "draft.js": "d\n" });
    utimesSync(join(root, "limit.js"), 1000, 1000);
    await learnOnceSettled(root);
    const before = await fingerprintProject(root);
    change(root);
    expect(await fingerprintProject(root)).toBe(await hashedAfresh(root));
    expect(await fingerprintProject(root)).not.toBe(before);
  });

  it("still let a copy have content that was never committed", async () => {
    const projectRoot = write(large(), { "limit.js": "126\n" });
    await learnOnceSettled(projectRoot);
    expect(await known(projectRoot)).toContain("limit.js");
    const { root, original: base } = await openCopy(projectRoot);
    expect([read(root, "limit.js"), read(root, "b.js")]).toEqual(["126\n", "b\n"]);
    expect(base).toBe(await hashedAfresh(projectRoot));
  });

  it("hold the fingerprint of a source that is as it was", async () => {
    const projectRoot = large();
    await learnOnceSettled(projectRoot);
    const { tree } = await KnownHashes.load(projectRoot, "sha1", await listSource(projectRoot));
    const { root, original: base } = await openCopy(projectRoot);
    expect([tree, base, read(root, "limit.js")]).toEqual([...Array(2).fill(await hashedAfresh(projectRoot)), "125\n"]);
  });

  it("are not kept for a checkout that goes with its run", async () => {
    const folder = newFolder();
    const projectRoot = join(folder, "checkout");
    renameSync(large(), projectRoot);
    vi.setSystemTime(Date.now() + 2 * SETTLING_MS);
    const { original: base } = await openCopy(projectRoot, folder);
    expect(base).toBe(await hashedAfresh(projectRoot));
    expect(await known(projectRoot)).toEqual([]);
  });

  it("are set aside when their file is damaged", async () => {
    const root = large();
    await learnOnceSettled(root);
    const folder = join(homeFolder(), "hashes");
    for (const name of readdirSync(folder)) writeFileSync(join(folder, name), '["limit');
    expect(await fingerprintProject(root)).toBe(await hashedAfresh(root));
  });
});
