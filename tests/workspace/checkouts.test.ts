import { describe, expect, it } from "vitest";
import { patchOfLane, patchOfMerge } from "@/server/boards/reviews/lane-patches";
import { applyRun } from "@/server/runs/apply";
import { lacks } from "../support/machine";
import {
  CHECKSUM_REQUEST,
  frameProject,
  GOOD_HEADER,
  GOOD_SUM,
  header,
  HEADER_REQUEST,
  run,
  runPatch,
  sumCheck,
  verify,
  WRONG_SUM,
} from "../support/project";
import { commit, git, newFolder, read, repository, write } from "../support/repository";

const [COMPLIANT, UNCHANGED] = ["VERIFIED + COMPLIANT", "COMPLIANT, NO CHANGE MADE"];
const FIX = { kind: "ref", ref: "fix" } as const;
const crlf = (text) => text.replaceAll("\n", "\r\n");

function cloneOf(origin, ...flags) {
  const clone = newFolder();
  git(origin, "config", "uploadpack.allowFilter", "true");
  git(clone, "clone", ...flags, `file://${origin}`, ".");
  return clone;
}

function withFix(root, make) {
  git(root, "switch", "-c", "fix");
  make();
  git(root, "switch", "main");
  return root;
}

function withLfs(root, files) {
  git(root, "lfs", "install", "--local");
  return commit(root, { ".gitattributes": "*.bin filter=lfs diff=lfs merge=lfs -text\n", ...files });
}

const checking = (command, files = {}, config = {}) =>
  frameProject({ normative_checks: [sumCheck({ command })], ...config }, { "sum.js": GOOD_SUM, ...files });
const checkOf = async (root) => (await run(root, CHECKSUM_REQUEST)).record.epochs[0].checks[0];

describe("a ref", () => {
  it("keeps CRLF under core.autocrlf, in old files and new ones", async () => {
    const origin = frameProject();
    withFix(origin, () => commit(origin, { "header.js": GOOD_HEADER, "new.txt": "a\n" }));
    const root = cloneOf(origin, "--config", "core.autocrlf=true");
    await applyRun((await run(root, HEADER_REQUEST, { kind: "ref", ref: "origin/fix" })).runId, "test");
    expect([read(root, "header.js"), read(root, "new.txt")]).toEqual([crlf(GOOD_HEADER), "a\r\n"]);
  });

  it("brings the files of a submodule that it bumps, or says what to fetch", async () => {
    const library = repository({ "sum.js": WRONG_SUM, "package.json": '{"type":"module"}' });
    const root = checking("node test/sum.js", { "sum.js": 'export { sum } from "./lib/sum.js";\n' });
    git(root, "submodule", "add", library, "lib");
    commit(root, {});
    const bumped = git(commit(library, { "sum.js": GOOD_SUM }), "rev-parse", "HEAD").trim();
    withFix(root, () => {
      git(root, "update-index", "--cacheinfo", `160000,${bumped},lib`);
      git(root, "commit", "-m", "Bump");
    });
    await expect(run(root, CHECKSUM_REQUEST, FIX)).rejects.toThrow(`git fetch origin ${bumped}`);
    git(`${root}/lib`, "fetch");
    expect(await run(root, CHECKSUM_REQUEST, FIX)).toMatchObject({ verdict: COMPLIANT, changedFiles: ["lib/sum.js"] });
    git(root, "submodule", "deinit", "lib");
    await expect(run(root, CHECKSUM_REQUEST, FIX)).rejects.toThrow("git submodule update --init");
  });

  it.skipIf(lacks("git-lfs"))("brings the content of an LFS file", async () => {
    const root = withLfs(frameProject(), { "table.bin": "old\0" });
    withFix(root, () => commit(root, { "header.js": GOOD_HEADER, "table.bin": "new\0", "more.bin": "more" }));
    const { runId, verdict } = await run(root, HEADER_REQUEST, FIX);
    await applyRun(runId, "test");
    expect([verdict, read(root, "table.bin"), read(root, "more.bin")]).toEqual([COMPLIANT, "new\0", "more"]);
  });

  it("is judged in a clone without blobs", async () => {
    const origin = frameProject();
    const root = cloneOf(
      withFix(origin, () => commit(origin, { "header.js": GOOD_HEADER })),
      "--filter=blob:none",
    );
    expect((await run(root, HEADER_REQUEST, { kind: "ref", ref: "origin/fix" })).verdict).toBe(COMPLIANT);
  });

  it("says that a clone is too shallow, and is judged once it is not", async () => {
    const origin = frameProject();
    commit(
      withFix(origin, () => commit(origin, { "header.js": GOOD_HEADER })),
      { "later.txt": "" },
    );
    const [root, change] = [cloneOf(origin, "--depth=1", "--no-single-branch"), { ...FIX, ref: "origin/fix" }];
    await expect(run(root, HEADER_REQUEST, change)).rejects.toThrow('Run "git fetch --unshallow"');
    git(root, "fetch", "--unshallow");
    expect((await run(root, HEADER_REQUEST, change)).verdict).toBe(COMPLIANT);
  });
});

describe("a base", () => {
  it.each(["blob:none", "tree:0"])("gives its own tests in a clone with the filter %s", async (filter) => {
    const origin = commit(checking("node test/sum.js"), { "sum.js": WRONG_SUM, "test/sum.js": "// passes\n" });
    expect((await verify(cloneOf(origin, `--filter=${filter}`), { base: "HEAD^" })).verdict).toBe("NOT COMPLIANT");
  });

  it.skipIf(lacks("git-lfs"))("gives the content of its test data in LFS", async () => {
    const root = withLfs(checking("grep -qx vector test/sum.bin && node test/sum.js"), { "test/sum.bin": "vector\n" });
    expect((await verify(commit(root, { "test/sum.bin": "other\n" }), { base: "HEAD^" })).verdict).toBe(UNCHANGED);
  });
});

it.skipIf(lacks("git-lfs"))("a lane that has only its branch is judged as it would be checked out", async () => {
  const root = withLfs(repository({ "a.txt": "a\n" }), { "table.bin": "old\n", "same.bin": "same\n" });
  const lane = { name: "fix", branch: "fix" };
  withFix(root, () => commit(root, { "table.bin": "new\n" }));
  for (const patch of [await patchOfLane(root, lane, () => false), await patchOfMerge(root, [lane])])
    expect(String(patch).match(/^[-+]\w+/gm)).toEqual(["-old", "+new"]);
});

it("a sparse checkout is refused, unless it lacks only a board's files", async () => {
  const root = frameProject({}, { "header.js": GOOD_HEADER, "b/h.js": header("4", "[]"), "kitty-specs/m/spec.md": "" });
  git(root, "sparse-checkout", "set", "test");
  expect(await run(root, HEADER_REQUEST)).toMatchObject({
    state: "FAILED",
    report: expect.stringContaining("sparse checkout that lacks b/h.js"),
  });
  git(root, "sparse-checkout", "set", "test", "b");
  expect((await run(root, HEADER_REQUEST)).exitCode).toBe(3);
});

it("a predicate declines while a submodule that may hold source is not checked out", async () => {
  const origin = frameProject({}, { "header.js": GOOD_HEADER });
  git(origin, "submodule", "add", repository({ "notes.txt": "" }), "wire");
  const root = cloneOf(commit(origin, {}));
  expect((await run(root, HEADER_REQUEST)).report).toContain("the submodule `wire` is not checked out");
  git(root, "submodule", "update", "--init");
  expect((await run(root, HEADER_REQUEST)).verdict).toBe(UNCHANGED);
});

it("a repository with SHA-256 ids is judged by URL, and changed in its folder", async () => {
  const root = newFolder();
  const files = Object.fromEntries(
    ["onus.json", "frame.md", "package.json"].map((path) => [path, read(frameProject(), path)]),
  );
  git(root, "init", "-b", "main", "--object-format=sha256");
  commit(root, { ...files, "header.js": header("4", "[]") });
  await applyRun((await runPatch(root, HEADER_REQUEST, { "header.js": GOOD_HEADER })).runId, "test");
  expect((await run(`file://${commit(root, {})}`, HEADER_REQUEST)).verdict).toBe(UNCHANGED);
});

describe("a failure for want of what the copy lacks", () => {
  const ignoring = (path, command, files, config = {}) =>
    write(checking(command, { ".gitignore": `${path.split("/")[0]}\n`, ...files }, config), { [path]: GOOD_SUM });

  it.each([
    ["imports", "built.js", { "sum.js": 'export { sum } from "./built.js";\n' }, "built.js"],
    ["imports from a folder", "gen/made.js", { "sum.js": 'export { sum } from "./gen/made.js";\n' }, "gen"],
    [
      "does without in silence",
      "built.js",
      { "sum.js": 'export const { sum } = await import("./built.js").catch(() => ({ sum: () => 0 }));\n' },
      "built.js",
    ],
  ])("is an error that names an ignored file which the source %s", async (_, path, files, named) => {
    const found = await checkOf(ignoring(path, "node test/sum.js", files));
    expect(found).toMatchObject({
      outcome: "ERROR",
      ending: expect.stringContaining(`lacks ${named}, which git ignores`),
    });
    const listed = ignoring(path, "node test/sum.js", files, { ignored_dependencies: [named] });
    expect((await checkOf(listed)).outcome).toBe("PASSED");
  });

  it.skipIf(lacks("gcc"))("is one that names a header in an ignored folder, in a build too", async () => {
    const files = { "m.c": '#include "limits_made.h"\n', "build.sh": "gcc -Iout/include -c m.c -o /dev/null\n" };
    const root = ignoring("out/include/limits_made.h", "sh build.sh", files, { build_commands: ["sh build.sh"] });
    const [{ checks, commands }] = (await run(root, CHECKSUM_REQUEST)).record.epochs;
    const error = { outcome: "ERROR", ending: expect.stringContaining("lacks out/include/limits_made.h") };
    expect([...commands, ...checks]).toMatchObject([error, error]);
  });

  it("is an error that names a submodule", async () => {
    const origin = checking("test -e vectors/one");
    git(origin, "submodule", "add", repository({ one: "" }), "vectors");
    const root = cloneOf(commit(origin, {}));
    expect(await checkOf(root)).toMatchObject({
      outcome: "ERROR",
      ending: expect.stringContaining("submodule vectors"),
    });
    git(root, "submodule", "update", "--init");
    expect((await checkOf(root)).outcome).toBe("PASSED");
  });

  it.skipIf(lacks("git-lfs"))("is an error that names an LFS pointer", async () => {
    const root = withLfs(checking("grep -qx vector sum.bin"), { "sum.bin": "vector\n" });
    expect((await checkOf(root)).outcome).toBe("PASSED");
    write(root, { "sum.bin": git(root, "show", "HEAD:sum.bin") });
    expect(await checkOf(root)).toMatchObject({
      outcome: "ERROR",
      ending: expect.stringContaining("sum.bin is a Git LFS"),
    });
  });

  it("is not mistaken for a real one beside the usual ignored files, or for one that a change excuses", async () => {
    const root = checking("node test/sum.js", {
      ".gitignore": "dist/\n.env\n*.log\n",
      ".gitattributes": "*.bin filter=lfs\n",
    });
    write(root, { "dist/sum.js": GOOD_SUM, ".env": "", "old.log": "" });
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 1\n`;
    for (const change of [{ "sum.js": WRONG_SUM, "x.bin": pointer }, { "sum.js": null }])
      expect((await runPatch(root, CHECKSUM_REQUEST, change)).verdict).toBe("NOT COMPLIANT");
  });
});
