import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { describe, expect, it } from "vitest";
import { applyRun } from "@/server/runs/apply";
import { runFreshness } from "@/server/runs/freshness";
import { runSummary } from "@/server/runs/read-runs";
import { concernsIn } from "../support/concerns";
import { lacks } from "../support/machine";
import {
  CHECKSUM_REQUEST,
  frameProject,
  GOOD_HEADER,
  GOOD_SUM,
  header,
  HEADER_REQUEST,
  patchOf,
  run,
  runPatch,
  sumCheck,
  WRONG_SUM,
} from "../support/project";
import { commit, git, newFolder, patchFor, read, repository, write } from "../support/repository";

const COMPLIANT = "VERIFIED + COMPLIANT";

describe("the private copy", () => {
  it("holds uncommitted and untracked files, and writes nothing to the repository", async () => {
    const root = write(frameProject({}, { "old.js": "const version = 1;\n" }), {
      "header.js": "",
      "old.js": null,
      "néw file.js": GOOD_HEADER,
    });
    const state = () => [
      git(root, "count-objects"),
      git(root, "for-each-ref"),
      statSync(join(root, ".git/index")).mtimeMs,
    ];
    const before = state();
    expect((await run(root, HEADER_REQUEST)).verdict).toBe("COMPLIANT, NO CHANGE MADE");
    expect(state()).toEqual(before);
  });

  it("works for a linked worktree, a submodule, and a repository with no commit", async () => {
    const parent = frameProject({}, { "header.js": "" });
    git(parent, "submodule", "add", repository({ "wire.js": GOOD_HEADER }), "wire");
    const linked = join(newFolder(), "linked");
    git(frameProject({}, { "header.js": GOOD_HEADER }), "worktree", "add", linked);
    const unborn = frameProject({}, { "header.js": GOOD_HEADER });
    git(unborn, "update-ref", "-d", "HEAD");
    for (const root of [parent, linked, unborn])
      expect((await run(root, HEADER_REQUEST)).verdict).toBe("COMPLIANT, NO CHANGE MADE");
  });

  it("has the installed packages, with a workspace package taken from the changed source", async () => {
    const root = frameProject(
      { normative_checks: [sumCheck({ command: "git log -1 && ! ls *.o && node test/sum.js" })] },
      {
        ".gitignore": "node_modules/\n*.o\n",
        "sum.js": 'export { sum } from "@own/sum";\nimport "dep";\n',
        "packages/sum/package.json": '{"type":"module"}',
        "packages/sum/index.js": GOOD_SUM,
      },
    );
    write(root, {
      "stale.o": "",
      "node_modules/dep/index.js": "",
      "node_modules/@own/sum": { link: "../../packages/sum" },
    });
    expect((await run(root, CHECKSUM_REQUEST)).verdict).toBe("COMPLIANT, NO CHANGE MADE");
    expect((await runPatch(root, CHECKSUM_REQUEST, { "packages/sum/index.js": WRONG_SUM })).verdict).toBe(
      "NOT COMPLIANT",
    );
  });

  it.skipIf(lacks("python3"))("is what an editable Python install imports", async () => {
    const command = ".venv/bin/python -c 'import wire; assert wire.OK'";
    const root = frameProject(
      { normative_checks: [sumCheck({ command })] },
      { ".gitignore": ".venv/\n", "src/wire.py": "OK = True\n" },
    );

    execaSync("python3", ["-m", "venv", "--without-pip", ".venv"], { cwd: root });
    const packages = execaSync(join(root, ".venv/bin/python"), [
      "-c",
      "import site; print(site.getsitepackages()[0])",
    ]).stdout;
    write(packages, { "__editable__.wire.pth": `${root}/src\n` });
    expect((await run(root, CHECKSUM_REQUEST)).verdict).toBe("COMPLIANT, NO CHANGE MADE");
    expect((await runPatch(root, CHECKSUM_REQUEST, { "src/wire.py": "OK = False\n" })).verdict).toBe("NOT COMPLIANT");
  });
});

describe("a patch", () => {
  const change = { "header.js": GOOD_HEADER, "src/extra.js": "// new\n" };

  it.each([
    ["CRLF", (root) => patchFor(root, change).replaceAll("\n", "\r\n")],
    ["a BOM and no last newline", (root) => `\uFEFF${patchFor(root, change).trimEnd()}`],
    ["UTF-16", (root) => Buffer.from(`\uFEFF${patchFor(root, change).replaceAll("\n", "\r\n")}`, "utf16le")],
    ["no prefixes", (root) => patchFor(root, change, "--no-prefix")],
    [
      "a mail's headers",
      (root) => `From: test\nSubject: [PATCH] Header\n\n---\n${patchFor(root, change)}-- \n2.39.5\n`,
    ],
  ])("saved with %s gives the same source", async (_, save) => {
    const root = frameProject();
    const [clean, saved] = [
      await runPatch(root, HEADER_REQUEST, change),
      await run(root, HEADER_REQUEST, patchOf(save(root))),
    ];
    expect([saved.verdict, saved.fingerprint]).toEqual([COMPLIANT, clean.fingerprint]);
  });

  it("applies to a checkout with CRLF", async () => {
    const root = frameProject();
    const patch = patchFor(root, change);
    write(root, { "header.js": read(root, "header.js").replaceAll("\n", "\r\n") });
    expect((await run(root, HEADER_REQUEST, patchOf(patch))).verdict).toBe(COMPLIANT);
  });
});

describe("a ref", () => {
  it("brings what its branch changed, on top of the tree as it stands", async () => {
    const root = frameProject();
    git(root, "switch", "-c", "fix");
    commit(root, { "header.js": GOOD_HEADER });
    git(root, "switch", "main");
    commit(root, { "later.txt": "" });
    expect(await run(root, HEADER_REQUEST, { kind: "ref", ref: "fix" })).toMatchObject({
      verdict: COMPLIANT,
      changedFiles: ["header.js"],
    });
    await expect(run(root, HEADER_REQUEST, { kind: "ref", ref: "HEAD~1" })).rejects.toThrow(
      "already part of the current branch",
    );
  });
});

describe("apply", () => {
  const bytes = Uint8Array.from([0, 255, 13, 10]);
  const change = { "header.js": GOOD_HEADER, "logo.bin": bytes, "sum.js": null };

  it("writes the judged source once, and the verdict is current until something moves", async () => {
    const root = frameProject();
    const { runId } = await runPatch(root, HEADER_REQUEST, change);
    expect(await runFreshness(runId, "test")).toEqual({ state: "NOT_APPLIED" });
    await applyRun(runId, "test");
    expect([
      read(root, "header.js"),
      [...readFileSync(join(root, "logo.bin"))],
      existsSync(join(root, "sum.js")),
    ]).toEqual([GOOD_HEADER, [...bytes], false]);
    expect(await runFreshness(runId, "test")).toEqual({ state: "CURRENT" });
    await expect(applyRun(runId, "test")).rejects.toThrow("already been applied");

    write(root, { "header.js": header("6", "[]") });
    expect(await runFreshness(runId, "test")).toEqual({ state: "STALE", reasons: ["The source has changed."] });
    expect(await concernsIn((await runSummary(runId)).project.id)).toMatchObject([{ kind: "STALE", runId }]);
    write(root, { "onus.json": "{}" });
    expect((await runFreshness(runId, "test")).reasons.join(" ")).toMatch(
      /no longer binds FRAME 1.*onus\.json.* have changed/,
    );
  });

  it.each([["sum.js"], ["logo.bin"]])("writes nothing when %s has moved on", async (path) => {
    const root = frameProject();
    const { runId } = await runPatch(root, HEADER_REQUEST, change);
    write(root, { [path]: "mine\n" });
    await expect(applyRun(runId, "test")).rejects.toThrow(`${path} changed after the run began`);
    expect([read(root, path), read(root, "header.js")]).toEqual(["mine\n", header("4", "[0]")]);
  });

  it("does not mind other files", async () => {
    const root = frameProject();
    const { runId } = await runPatch(root, HEADER_REQUEST, change);
    write(root, { "test/sum.js": "mine\n" });
    expect(await applyRun(runId, "test")).toEqual(["header.js", "logo.bin", "sum.js"]);
  });
});
