import { createReadStream, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { afterEach, expect, it, vi } from "vitest";
import { SITE_CHAIN } from "@/server/audit/chain";
import { openExport } from "@/server/audit/open-export";
import { exportRun } from "@/server/audit/proof/export";
import { addNote } from "@/server/audit/remarks";
import { siteTrail } from "@/server/audit/site-trail";
import { chainEnd, readTrail } from "@/server/audit/trail";
import { checkEveryTrail } from "@/server/backup/check-trails";
import { database } from "@/server/platform/db/client";
import { sha256 } from "@/server/platform/digest";
import * as writing from "@/server/platform/write-file";
import { matrixOf } from "@/server/projects/matrix/matrix-of";
import { acceptEdits } from "@/server/runs/accept-edits";
import { archiveRuns } from "@/server/runs/archive/archive-runs";
import { importRun } from "@/server/runs/import/import-run";
import { runDiff, runSummary } from "@/server/runs/read-runs";
import { submitRun } from "@/server/runs/submit";
import { onus } from "../support/cli";
import * as frame from "../support/project";
import { newFolder, write } from "../support/repository";
import { dropEventGuard, table } from "../support/sql";

const { CHECKSUM_REQUEST, finish, GOOD_SUM, runPatch, submission, verify, WRONG_SUM } = frame;
const TOKEN = `ghp_${"a1".repeat(18)}`;
const { writeUserFile } = writing;

const project = () => frame.frameProject({ normative_checks: [frame.sumCheck({ control: false })] });
const change = async (root: string, files: object) => (await runPatch(root, CHECKSUM_REQUEST, files)).runId;
/** The run before it is then no longer the project's newest. */
const ask = async (root: string) => (await frame.run(root, "What does section 2.1 require?")).runId;

async function archive(options: object = {}) {
  const all = {};
  for await (const each of archiveRuns({ days: 0, folder: newFolder(), actor: "ops", ...options }))
    all[each.runId] = each;
  return all;
}

afterEach(() => vi.restoreAllMocks());

it("moves a run out whole, records where it went, and keeps all that something rests on", async () => {
  const [root, folder, db] = [project(), join(newFolder(), "old", "runs"), await database()];
  const leaky = { "sum.js": `${WRONG_SUM}// ${TOKEN}\n` };
  const [failed, twin] = [await change(root, leaky), await change(root, leaky)];
  await addNote({ runId: failed, text: "a dead end", actor: "ada" });
  const passing = await change(root, { "sum.js": GOOD_SUM });
  const proposal = await change(root, { "sum.js": WRONG_SUM, "test/sum.js": "process.exit(0);\n" });
  const standing = (await verify(root)).runId;
  const queued = await submitRun({ ...submission(root), request: CHECKSUM_REQUEST, change: { kind: "none" } });
  // Too young to go, and with the same diff.
  await db.run.update({ where: { id: twin }, data: { finishedAt: new Date(Date.now() + 3_600_000) } });
  const [{ project: own }, diff, end] = [await runSummary(failed), await runDiff(failed), await chainEnd(failed)];
  const before = await matrixOf(own.id);

  expect(await archive({ days: 1 })).toEqual({});
  const expected = {
    [failed]: { hold: null },
    [passing]: { hold: "CHANGE" },
    [proposal]: { hold: "PROPOSAL" },
    [standing]: { hold: "STANDING" },
    [queued]: { hold: "UNDER_WAY" },
  };
  expect(await archive({ dryRun: true, folder })).toMatchObject(expected);
  expect([existsSync(folder), await db.archived.count()]).toEqual([false, 0]);
  const done = await archive({ folder });
  expect(done).toMatchObject(expected);

  const { files } = done[failed];
  for (const { path, digest } of files) expect(sha256(readFileSync(path))).toBe(digest);
  const opened = await openExport(createReadStream(files[0].path));
  expect(opened).toMatchObject({ valid: true, blankedDiffs: 1, reviewers: [{ event: { text: "a dead end" } }] });
  expect(strFromU8(unzipSync(readFileSync(files[1].path))[sha256(diff)])).toContain(TOKEN);
  expect(statSync(files[1].path).mode & 0o777).toBe(0o600);
  expect((await readTrail(SITE_CHAIN)).entries.at(-1)).toMatchObject({
    actor: "ops",
    event: { kind: "run.archived", runId: failed, files, trail: { length: end.length, head: end.head }, remarks: 1 },
  });
  expect(await db.event.count({ where: { chainId: { contains: failed } } })).toBe(0);
  expect(await db.standing.count({ where: { entries: { contains: failed } } })).toBe(0);
  expect(await matrixOf(own.id)).toEqual(before);
  expect((await checkEveryTrail()).broken).toEqual([]);
  expect(await siteTrail({ limit: 50 })).toMatchObject({ chain: { intact: true } });
  for (const reach of [runSummary, exportRun])
    await expect(reach(failed)).rejects.toThrow(`archived to ${files[0].path}`);

  // A shared diff goes with the last run that names it.
  expect(await runDiff(twin)).toEqual(diff);
  await db.run.update({ where: { id: twin }, data: { finishedAt: new Date(Date.now() - 1000) } });
  expect(await archive({ folder })).toMatchObject({ [twin]: { hold: null } });
  expect(await db.artifact.count({ where: { digest: sha256(diff) } })).toBe(0);
  expect(await db.standing.count({ where: { entries: { contains: twin } } })).toBe(0);

  // Applying the run that accepts a proposal reads the proposal again.
  const accepting = await acceptEdits({ id: proposal, reason: "fine", ...submission(root) });
  expect(await archive()).toMatchObject({ [proposal]: { hold: "NEEDED" } });
  await finish(accepting);
  await finish(queued);
});

it("loses nothing to a failed write, a bad disk, a crash or a late remark, and finishes on a second try", async () => {
  const [root, folder] = [project(), newFolder()];
  const id = await change(root, { "sum.js": `${WRONG_SUM}// second\n` });
  await ask(root);
  /** Lets the other tests' runs pass. */
  const afterWrite = (then: (path: string) => unknown) =>
    vi.spyOn(writing, "writeUserFile").mockImplementation(async (path, ...rest) => {
      await writeUserFile(path, ...rest);
      if (path.includes(id) && path.endsWith(".jsonl")) await then(path);
    });

  await expect(archive({ folder: join(write(folder, { file: "" }), "file") })).rejects.toThrow("cannot be made");
  afterWrite((path) => writeUserFile(path, ["garbled"]));
  await expect(archive({ folder })).rejects.toThrow("does not read back");
  afterWrite(() => Promise.reject(new Error("killed")));
  await expect(archive({ folder })).rejects.toThrow("killed");
  afterWrite(() => addNote({ runId: id, text: "wait", actor: "ada" }));
  expect((await archive({ folder }))[id].hold).toBe("CHANGED");
  expect(String(await runDiff(id))).toContain("// second");

  vi.restoreAllMocks();
  const [{ path }] = (await archive({ folder }))[id].files;
  expect((await openExport(createReadStream(path))).reviewers).toHaveLength(1);
  expect(readdirSync(folder).filter((name) => name.endsWith(".part"))).toEqual([]);
  expect(await archive({ folder })).not.toHaveProperty(id);
});

it("keeps a board's last review, and does not take an archived run back as an import", async () => {
  const [root, db] = [project(), await database()];
  const earlier = (await verify(root, { section: "2.2" })).runId;
  await verify(root);
  const reviews = [await ask(root), await ask(root)];
  for (const runId of reviews) await db.review.create({ data: { runId, mission: "m", wp: "WP01", effect: "NONE" } });
  const done = await archive();
  expect([earlier, ...reviews].map((id) => done[id].hold)).toEqual([null, null, "REVIEW"]);
  await expect(importRun(createReadStream(done[earlier].files[0].path), submission(root))).rejects.toThrow("archived");
});

it("lets the database delete no other trail, and keeps a broken one, which fails the command", async () => {
  const [root, db] = [project(), await database()];
  const [broken, sound] = [await ask(root), await ask(root), await ask(root)];
  // A row that points at another run's event releases nothing.
  await db.archived.create({ data: { runId: broken, seq: (await db.archived.findFirstOrThrow()).seq } });
  for (const name of ["Event", "Seal"])
    await expect(db.$executeRawUnsafe(`DELETE FROM ${table(name)} WHERE "chainId" = '${broken}'`)).rejects.toThrow(
      "append-only",
    );
  await db.archived.delete({ where: { runId: broken } });

  await dropEventGuard();
  await db.event.updateMany({ where: { chainId: broken, seq: 2 }, data: { actor: "mallory" } });
  const { exitCode, stdout } = await onus(["archive", "--older-than", "0", "--to", newFolder(), "--json"]);
  const { archived, kept } = JSON.parse(stdout);
  expect(exitCode).toBe(1);
  expect(kept).toContainEqual(expect.objectContaining({ runId: broken, hold: "BROKEN" }));
  expect(archived).toContainEqual(expect.objectContaining({ runId: sound }));
});
