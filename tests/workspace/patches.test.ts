import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { openCopy } from "../support/copy";
import { patchFor, read, repository, write } from "../support/repository";

/** The files of a project after the patch. */
async function patched(projectRoot, patch) {
  const copy = await openCopy(projectRoot);
  await copy.takePatch(Buffer.from(patch));
  const paths = readdirSync(copy.root, { recursive: true }).filter((path) => !/^\.git(\/|$)/.test(path));
  const files = paths.filter((path) => statSync(join(copy.root, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, read(copy.root, path)]));
}

const DATE = "\t2024-05-01 10:00:00.000000000 +0000";
const edits = (before, after) => `--- ${before}\n+++ ${after}\n@@ -1 +1 @@\n-old\n+new\n`;
const adds = (name, before = "/dev/null") => `--- ${before}\n+++ ${name}\n@@ -0,0 +1 @@\n+new\n`;
const removes = (name) => `--- ${name}\n+++ /dev/null\n@@ -1 +0,0 @@\n-old\n`;

describe("a patch that git did not write", () => {
  const SOURCE = { "src/x.py": "old\n", "x.py": "old\n", "src/é y.py": "old\n" };
  const NEW = "new\n";

  it.each([
    ["adds a file", adds(`src/new.py${DATE}`), { "src/new.py": NEW }],
    ["adds one in a new folder", adds("lib/deep/new.py"), { "lib/deep/new.py": NEW }],
    ["adds one at the top", adds("./new.py"), { "new.py": NEW }],
    ["adds one with git's prefix", adds("b/src/new.py"), { "src/new.py": NEW }],
    [
      "adds one, as -N does",
      adds(`new/lib/n.py${DATE}`, "old/lib/n.py\t1970-01-01 00:00:00 +0000"),
      { "lib/n.py": NEW },
    ],
    ["removes a file", removes("src/x.py"), { "src/x.py": undefined }],
    ["removes one with git's prefix", removes("a/src/x.py"), { "src/x.py": undefined }],
    ["compares with a backup", edits("src/x.py.orig", "src/x.py"), { "src/x.py": NEW }],
    ["compares with a draft", edits("src/x.py", "src/x.py.new"), { "src/x.py": NEW }],
    ["compares with a file elsewhere", edits("src/x.py", "/tmp/x.py"), { "src/x.py": NEW }],
    ["compares two trees", edits("old/src/x.py", "new/src/x.py"), { "src/x.py": NEW }],
    ["is Subversion's", edits("src/x.py\t(revision 4)", "src/x.py\t(working copy)"), { "src/x.py": NEW }],
    ["has a space in a name", edits(`src/é y.py${DATE}`, `src/é y.py${DATE}`), { "src/é y.py": NEW }],
    ["quotes a name", edits('"src/\\303\\251 y.py"', '"src/\\303\\251 y.py"'), { "src/é y.py": NEW }],
    ["lost the tab before its dates", adds(`src/new.py${DATE.replace("\t", "   ")}`), { "src/new.py": NEW }],
    [
      "adds a file before it edits one",
      adds("new/lib/n.py") + edits("old/src/x.py", "new/src/x.py"),
      { "lib/n.py": NEW, "src/x.py": NEW },
    ],
  ])("lands where it says when it %s", async (_, patch, changed) => {
    expect(await patched(repository(SOURCE), patch)).toEqual({ ...SOURCE, ...changed });
  });

  it("may name the project's own folder", async () => {
    const root = repository(SOURCE);
    expect(await patched(root, adds(`${root}/src/new.py`))).toEqual({ ...SOURCE, "src/new.py": NEW });
  });

  it.each([
    [adds("b/new.py"), "could be for b/new.py or for new.py"],
    [edits("src/x.py", "other/x.py"), "could be for src/x.py or for x.py"],
    [adds("/tmp/new.py"), "outside the project"],
    [adds("../new.py"), "outside the project"],
  ])("is refused where it is not clear", async (patch, message) => {
    await expect(patched(repository({ ...SOURCE, "b/keep": "" }), patch)).rejects.toThrow(message);
  });

  it("may remove a line that looks like a header", async () => {
    const patch = "--- q.sql\n+++ q.sql\n@@ -1,2 +1,2 @@\n--- old\n+++ new\n select\n";
    expect(await patched(repository({ "q.sql": "-- old\nselect\n" }), patch)).toEqual({ "q.sql": "++ new\nselect\n" });
  });
});

it("a rename without prefixes keeps its folder", async () => {
  const root = repository({ "src/a.py": "1\n2\n3\n4\n5\n6\n" });
  const moved = { "src/b.py": "1\n2\n3\n4\n5\n7\n" };
  expect(await patched(root, patchFor(root, { "src/a.py": null, ...moved }, "--no-prefix"))).toEqual(moved);
});

it("a patch for other indentation is refused", async () => {
  const source = (indent, value) => ({ "f.py": `if x:\n    a = 1\n${indent}b = ${value}\n` });
  const root = repository(source("    ", 2));
  const patch = patchFor(root, source("    ", 3));
  await expect(patched(write(root, source("", 2)), patch)).rejects.toThrow("does not apply");
});

describe("line endings", () => {
  const pasted = (patch) => patch.replaceAll("\r", "");
  const saved = (patch) => pasted(patch).replaceAll("\n", "\r\n");

  describe.each([
    ["as it was written", (patch) => patch],
    ["pasted", pasted],
    ["saved with CRLF", saved],
    ["with its empty lines trimmed", (patch) => pasted(patch).replace(/^ $/gm, "")],
  ])("stay the file's own, with the patch %s", (_, keep) => {
    it.each([
      ["CRLF", "a\r\n\r\nb\r\nc\r\n", "a\r\n\r\nB\r\nB2\r\nc\r\n"],
      ["LF", "a\n\nb\nc\n", "a\n\nB\nB2\nc\n"],
      ["both", "a\nb\nc\r\nd\r\ne\n", "a\nB\nc\r\nd\r\nD\r\ne\n"],
      ["CRLF and no last one", "a\r\nb", "a\r\nb\r\nc"],
    ])("in a file with %s", async (_, before, after) => {
      const root = repository({ "f.txt": before });
      expect(await patched(root, keep(patchFor(root, { "f.txt": after })))).toEqual({ "f.txt": after });
    });
  });

  it("stay so where a hunk has no context", async () => {
    const patch = "--- f.txt\n+++ f.txt\n@@ -2,0 +3 @@\n+c\n";
    expect(await patched(repository({ "f.txt": "a\r\nb\r\n" }), patch)).toEqual({ "f.txt": "a\r\nb\r\nc\r\n" });
  });

  it("change where that is what the patch does", async () => {
    const root = repository({ "to-lf": "a\r\n", "to-crlf": "a\n" });
    const converted = { "to-lf": "a\n", "to-crlf": "a\r\n" };
    expect(await patched(root, patchFor(root, converted))).toEqual(converted);
  });

  it("are those that .gitattributes asks for, in a new file", async () => {
    const root = repository({ ".gitattributes": "*.bat eol=crlf\n" });
    const patch = patchFor(root, { "run.bat": "a\n", "run.sh": "a\n" });
    expect(await patched(root, patch)).toMatchObject({ "run.bat": "a\r\n", "run.sh": "a\n" });
  });
});
