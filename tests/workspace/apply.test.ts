import { chmodSync, cpSync, lstatSync, readdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { SITE_CHAIN } from "@/server/audit/chain";
import { readTrail } from "@/server/audit/trail";
import { applyRun } from "@/server/runs/apply";
import { listRuns, runSummary } from "@/server/runs/read-runs";
import { onus } from "../support/cli";
import { frameProject, GOOD_HEADER, HEADER_REQUEST, patchOf, run, runPatch } from "../support/project";
import { git, newFolder, patchFor, read, write } from "../support/repository";
import { lacksSmallDisk, smallDisk } from "../support/small-disk";

const SIGNALLER = new URL("../support/signal-at-write.mjs", import.meta.url).href;

/** Everything in a checkout but its git folder. */
const contentsOf = (root) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true })
      .filter((path) => !/^\.git(\/|$)/.test(path))
      .map((path) => [path, lstatSync(join(root, path))] as const)
      .filter(([, facts]) => !facts.isDirectory())
      .map(([path, facts]) => [path, (facts.isFile() ? readFileSync : readlinkSync)(join(root, path), "utf8")]),
  );

const numbered = (count, name, content) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${name}/${index}.txt`, content(index)]));

/** A checkout with uncommitted edits in the files that a patch edits, and what it holds before and after that patch. */
function editedProject(count, padding = "") {
  const text = (first, last) => (index) => `${first}\n${"-\n".repeat(8)}${index}${padding}\n${last}\n`;
  const root = frameProject(
    { test_commands: [] },
    {
      ...numbered(count, "kept", text("committed", "old")),
      ...numbered(count, "gone", String),
      shape: "a file\n",
    },
  );
  const others = {
    ...numbered(count, "gone", () => null),
    ...numbered(count, "new/deep", String),
    link: { link: "header.js" },
  };
  const reshaped = { shape: null, "shape/inner": "in a folder\n" };
  const patch = patchFor(root, { ...numbered(count, "kept", text("committed", "new")), ...others, ...reshaped });
  const before = contentsOf(write(root, numbered(count, "kept", text("uncommitted", "old"))));
  const done = join(newFolder(), "done");
  cpSync(root, done, { recursive: true });
  const after = contentsOf(
    write(done, { ...numbered(count, "kept", text("uncommitted", "new")), ...others, ...reshaped }),
  );
  const args = ["run", HEADER_REQUEST, "--patch", join(write(newFolder(), { p: patch }), "p"), "--apply", "--json"];
  return { root, patch, before, after, args };
}

async function recordedApplies(id) {
  const { entries } = await readTrail(SITE_CHAIN);
  const events = entries.filter(({ event }) => event.kind === "run.applied" && event.runId === id);
  expect(Boolean((await runSummary(id)).appliedAt)).toBe(events.length > 0);
  return events.length;
}

describe("an apply that is cut short", () => {
  const COUNT = 3;
  // The files staged, the files replaced, and the staged ones removed.
  const [STAGED, REPLACED, DISCARDED] = [4 * COUNT + 2, 3 * COUNT + 3, 2 * COUNT + 3];
  const within = (min, max, numRuns) => fc.sample(fc.integer({ min, max }), { seed: 15, numRuns, unbiased: true });
  const staging = within(1, STAGED - 1, 1);
  const replacing = [STAGED + 1, ...within(STAGED + 2, STAGED + REPLACED - 1, 3), STAGED + REPLACED];
  const discarding = within(STAGED + REPLACED + 1, STAGED + REPLACED + DISCARDED - 1, 1);

  async function signalled(signal, moment) {
    const project = editedProject(COUNT);
    const env = {
      NODE_OPTIONS: `--import=${SIGNALLER}`,
      TEST_SIGNAL_AT: `${signal} ${moment}`,
      TEST_CHECKOUT: project.root,
    };
    const ended = await onus([...project.args, "--project", project.root], env);
    return { ...project, ended, id: (await listRuns({ limit: 1 })).runs[0].id };
  }

  it.each([...staging, ...replacing, ...discarding])(
    "by SIGKILL at write %i loses no file, and the next command settles it",
    async (moment) => {
      const { root, before, after, ended, id } = await signalled("SIGKILL", moment);
      expect(ended.signal).toBe("SIGKILL");
      const left = contentsOf(root);
      for (const path of Object.keys({ ...before, ...after }))
        expect([before[path], after[path]], path).toContain(left[path]);
      expect(git(root, "status", "--porcelain")).not.toContain("onus-apply");

      const isMade = moment > STAGED + REPLACED;
      expect((await onus(["standard", "list"])).stderr).toContain(isMade ? "is now finished" : "is now undone");
      expect([contentsOf(root), await recordedApplies(id)]).toEqual(isMade ? [after, 1] : [before, 0]);
      if (isMade) return;
      await applyRun(id, "test");
      expect(contentsOf(root)).toEqual(after);
    },
  );

  it("by SIGKILL is undone around what was edited since", async () => {
    const { root, before } = await signalled("SIGKILL", STAGED + REPLACED);
    write(root, { "kept/0.txt": "edited since\n" });
    await onus(["standard", "list"]);
    expect(contentsOf(root)).toEqual({ ...before, "kept/0.txt": "edited since\n" });
  });

  it("by SIGKILL before its record is written is finished, and recorded once", async () => {
    const { root, after, id } = await signalled("SIGKILL", STAGED + REPLACED);
    write(root, { "shape/inner": after["shape/inner"] });
    await Promise.all([onus(["standard", "list"]), onus(["standard", "list"])]);
    expect([contentsOf(root), await recordedApplies(id)]).toEqual([after, 1]);
  });

  it.each([
    ["SIGINT", staging[0], false],
    ["SIGINT", replacing[1], true],
    ["SIGTERM", replacing[2], true],
    ["SIGHUP", discarding[0], true],
  ])("by %s at write %i leaves the checkout whole", async (signal, moment, isMade) => {
    const { root, before, after, ended, id } = await signalled(signal, moment);
    expect([contentsOf(root), await recordedApplies(id)]).toEqual(isMade ? [after, 1] : [before, 0]);
    if (!isMade) expect(ended.stderr).toContain("Nothing was applied: Onus was interrupted.");
  });
});

it.skipIf(lacksSmallDisk())("an apply on a full disk changes nothing, and works once there is room", async () => {
  const disk = await smallDisk(8);
  const { root, before, after, args } = editedProject(4, "x".repeat(30_000));
  cpSync(root, join(disk.outside, "project"), { recursive: true });
  const apply = async () => {
    const { stdout, stderr } = await disk.onus([...args, "--project", join(disk.path, "project")]);
    return [contentsOf(join(disk.outside, "project")), await recordedApplies(JSON.parse(stdout).runId), stderr];
  };
  for (const kilobytesLeft of [0, 40, 200]) {
    disk.fill(kilobytesLeft);
    expect(await apply()).toEqual([before, 0, expect.stringContaining("Nothing was applied: the disk is full")]);
  }
  disk.empty();
  expect((await apply()).slice(0, 2)).toEqual([after, 1]);
});

describe("an apply", () => {
  it("is taken back when its last file cannot be written", async () => {
    const { root, patch, before } = editedProject(2);
    const { runId } = await run(root, HEADER_REQUEST, patchOf(`${patch}--- /dev/null\n+++ zzz\n@@ -0,0 +1 @@\n+z\n`));
    write(root, { "zzz/mine": "mine\n" });
    await expect(applyRun(runId, "test")).rejects.toThrow(/Nothing was applied.*zzz/);
    expect([contentsOf(root), await recordedApplies(runId)]).toEqual([{ ...before, "zzz/mine": "mine\n" }, 0]);
  });

  it("writes nothing through a link that has taken a folder's place", async () => {
    const [root, elsewhere] = [frameProject(), newFolder()];
    const { runId } = await runPatch(root, HEADER_REQUEST, { "header.js": GOOD_HEADER, "test/new.js": "" });
    rmSync(join(root, "test"), { recursive: true });
    write(root, { test: { link: elsewhere } });
    await expect(applyRun(runId, "test")).rejects.toThrow("needs a folder at test");
    expect([readdirSync(elsewhere), git(root, "diff", "header.js")]).toEqual([[], ""]);
  });

  it("turns a folder into a file, and keeps a private file private", async () => {
    const root = frameProject();
    const patch = `${patchFor(root, { "header.js": GOOD_HEADER, "test/sum.js": null })}--- /dev/null\n+++ test\n@@ -0,0 +1 @@\n+t\n`;
    const { runId } = await run(root, HEADER_REQUEST, patchOf(patch));
    chmodSync(join(root, "header.js"), 0o600);
    await applyRun(runId, "test");
    expect([lstatSync(join(root, "header.js")).mode & 0o777, read(root, "test")]).toEqual([0o600, "t\n"]);
  });
});
