import { chmodSync, existsSync, readdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { openCopy, snapshotOf } from "@/tests/support/copy";
import { commit, git, patchFor, read, repository, write } from "@/tests/support/repository";
import { fingerprintProject } from "./tree-store";

const SOURCE = { "limit.js": "125\n", "a/same.js": "a\n", "b/same.js": "b\n" };

const onDisk = (root) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true })
      .filter((path) => !/(^|\/)\.git(\/|$)/.test(path) && statSync(join(root, path)).isFile())
      .map((path) => [path, read(root, path)]),
  );

describe("a fresh copy", () => {
  it.each([
    ["is as it was committed", () => {}],
    ["has an edit and a new file", (root) => write(root, { "limit.js": "126\n", "c/new.js": "c\n" })],
    ["has lost a folder", (root) => rmSync(join(root, "a"), { recursive: true })],
    ["has a folder where a file was", (root) => write(write(root, { "limit.js": null }), { "limit.js/x.js": "x\n" })],
    [
      "has a file where a folder was",
      (root) => {
        rmSync(join(root, "a"), { recursive: true });
        write(root, { a: "now a file\n" });
      },
    ],
    [
      "has a submodule that is not checked out",
      (root) => {
        git(root, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},vendor/wire`);
        git(root, "commit", "-m", "Add a submodule");
      },
    ],
    ["has no commit", (root) => git(root, "update-ref", "-d", "HEAD")],
    [
      "has a submodule",
      (root) => {
        git(root, "submodule", "add", repository({ "wire.js": "w\n" }), "wire");
        commit(root, {});
      },
    ],
    [
      "is checked out with CRLF",
      (root) => {
        write(commit(root, { ".gitattributes": "*.js eol=crlf\n" }), { "limit.js": null });
        git(root, "checkout", "--", ".");
      },
    ],
    [
      "has a commit that cannot be checked out",
      (root) => {
        const blob = git(root, "rev-parse", "HEAD:limit.js").trim();
        rmSync(join(write(root, { "limit.js": null }), ".git/objects", blob.slice(0, 2), blob.slice(2)));
      },
    ],
  ])("holds exactly the source of a project that %s", async (_, prepare) => {
    const project = repository(SOURCE);
    prepare(project);
    const copy = await openCopy(project);
    expect(onDisk(copy.root)).toEqual(onDisk(project));
    expect(readdirSync(copy.root)).toEqual(readdirSync(project));
    expect((await copy.files()).files.sort()).toEqual(Object.keys(onDisk(project)).sort());
    expect(await copy.drift()).toEqual({ modified: [], added: [] });
    expect([copy.original, await copy.fingerprint()]).toEqual(Array(2).fill(await fingerprintProject(project)));
    expect(git(copy.root, "rev-parse", "--show-toplevel").trim()).toBe(copy.root);
  });

  it("has nothing of a last commit that the source now ignores or lacks", async () => {
    const project = repository({ ...SOURCE, "out/old.o": "old" });
    git(project, "rm", "--cached", "out/old.o");
    const { root } = await openCopy(write(project, { ".gitignore": "out/\n" }));
    expect(existsSync(join(root, "out"))).toBe(false);
  });
});

/** Keeps the inode, the size and the modification time. */
function editUnseen(root, path, content) {
  const { atime, mtime } = statSync(join(root, path));
  writeFileSync(join(root, path), content);
  utimesSync(join(root, path), atime, mtime);
}

/** Within the second of the checkout, git's own dates tell an edited file from no other. */
async function openEarlyInASecond() {
  const project = repository(SOURCE);
  await setTimeout(1020 - (Date.now() % 1000));
  return openCopy(project);
}

describe("a write just after the checkout", () => {
  it.each([
    ["keeps the size and the time", ["limit.js"], (root) => editUnseen(root, "limit.js", "126\n")],
    ["sets a mode", ["limit.js"], (root) => chmodSync(join(root, "limit.js"), 0o755)],
    ["removes a file", ["a/same.js"], (root) => rmSync(join(root, "a/same.js"))],
    [
      "swaps two folders",
      ["a/same.js", "b/same.js"],
      (root) => ["at", "ba", "tb"].forEach(([from, to]) => renameSync(join(root, from), join(root, to))),
    ],
  ])("is seen, and undone by a reset, when it %s", async (_, changed, change) => {
    const copy = await openEarlyInASecond();
    expect(await copy.modified()).toEqual([]);
    change(copy.root);
    expect(await copy.modified()).toEqual(changed);
    await copy.resetTo(copy.original);
    expect(onDisk(copy.root)).toEqual(SOURCE);
    expect(await copy.modified()).toEqual([]);
  });

  it("is still seen when the first look comes in a later second", async () => {
    const copy = await openEarlyInASecond();
    editUnseen(copy.root, "limit.js", "126\n");
    await setTimeout(1000);
    expect([await copy.modified(), await copy.modified()]).toEqual([["limit.js"], ["limit.js"]]);
  });

  it("is undone by a reset with no look before it", async () => {
    const copy = await openEarlyInASecond();
    editUnseen(copy.root, "limit.js", "126\n");
    await copy.resetTo(copy.original);
    expect(onDisk(copy.root)).toEqual(SOURCE);
  });

  it("is undone by a reset, when a command made it", async () => {
    const copy = await openEarlyInASecond();
    await copy.run("touch -r limit.js time && echo 126 > limit.js && touch -r time limit.js", 60);
    expect(read(copy.root, "limit.js")).toBe("126\n");
    await copy.resetTo(copy.original);
    expect(onDisk(copy.root)).toEqual(SOURCE);
  });

  it("is no change when it adds output, or puts back the same bytes", async () => {
    const copy = await openEarlyInASecond();
    write(copy.root, { "a/out.o": "" });
    expect(await copy.drift()).toEqual({ modified: [], added: ["a/out.o"] });
    write(copy.root, { "limit.js": SOURCE["limit.js"] });
    expect(await copy.modified()).toEqual([]);
  });
});

describe("a patch to a fresh copy", () => {
  it("gives the fingerprint of what is on disk, and a later write is still seen", async () => {
    const change = { "limit.js": "126\n", "a/same.js": null, "c/new.js": "c\n" };
    const project = repository(SOURCE);
    const copy = await openCopy(project);
    const fingerprint = await copy.takePatch(Buffer.from(patchFor(project, change)));
    expect(fingerprint).toBe(await fingerprintProject(write(project, change)));
    expect(onDisk(copy.root)).toEqual(onDisk(project));
    expect((await copy.files()).files).toEqual(["b/same.js", "c/new.js", "limit.js"]);
    editUnseen(copy.root, "limit.js", "127\n");
    expect(await copy.modified()).toEqual(["limit.js"]);
  });

  it("is refused when it adds a repository", async () => {
    const project = repository(SOURCE);
    git(project, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},nested`);
    const patch = git(project, "diff", "--cached");
    await expect((await openCopy(project)).takePatch(Buffer.from(patch))).rejects.toThrow(
      "made nested a git repository",
    );
  });
});

it("copies of one snapshot work side by side, each on its own tree", async () => {
  const snapshot = await snapshotOf(repository(SOURCE));
  const patched = await snapshot.openCopy();
  const tree = await patched.takePatch(Buffer.from(patchFor(repository(SOURCE), { "limit.js": "126\n" })));
  const copies = await Promise.all([snapshot.openCopy(), snapshot.openCopy(tree)]);
  const runs = await Promise.all(copies.map((copy, index) => copy.run(`cat limit.js && touch made-${index}`, 60)));
  expect(runs.map(({ output }) => output)).toEqual(["125\n", "126\n"]);
  expect(await Promise.all([...copies, patched].map((copy) => copy.added()))).toEqual([["made-0"], ["made-1"], []]);
});
