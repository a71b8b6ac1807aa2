import { renameSync } from "node:fs";
import { basename } from "node:path";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { appRouter } from "@/server/api/routers/root";
import { SITE_CHAIN } from "@/server/audit/chain";
import { appendToSite, chainEnd } from "@/server/audit/trail";
import { refreshSummaries } from "@/server/overview/refresh";
import { checkProject, enlistProjects, firstDue } from "@/server/overview/store";
import { database, transact } from "@/server/platform/db/client";
import { newProject } from "@/server/projects/project";
import { registerProject } from "@/server/projects/projects";
import { acceptEdits } from "@/server/runs/accept-edits";
import { applyRun } from "@/server/runs/apply";
import {
  CHECKSUM_REQUEST,
  claim,
  finish,
  frameProject,
  GOOD_SUM,
  runPatch,
  sumCheck,
  verify,
  WRONG_SUM,
} from "../support/project";
import { write } from "../support/repository";
import { patiently } from "../support/workers";

const DAY_MS = 86_400_000;
const api = appRouter.createCaller({ actor: "test", role: "admin" });
const stored = async (projectId: string) => (await database()).summary.findUniqueOrThrow({ where: { projectId } });

afterEach(() => void vi.useRealTimers());
const later = (ms: number) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });

async function open(files = {}, config = {}) {
  const root = frameProject({ normative_checks: [sumCheck()], ...config }, files);
  const { id } = await api.projects.add({ path: root });
  const shown = async (query = {}) =>
    (await api.overview.projects({ search: basename(root), ...query })).rows.find(({ project }) => project.id === id);
  const checked = async () => (await checkProject(await stored(id)), (await shown()).summary);
  return { root, id, shown, checked };
}

it("has the matrix's totals, and never shows them as current once the project may have moved on", async () => {
  const { root, id, shown, checked } = await open({ "sum.js": GOOD_SUM });
  expect(await shown()).toMatchObject({ summary: null, checkedAt: null, confirmed: false });
  const outdates = async (change) => {
    await checked();
    expect((await shown()).confirmed).toBe(true);
    await change();
    expect((await shown()).confirmed).toBe(false);
  };
  await outdates(() => verify(root));

  const [{ standards, needs }, matrix] = [await checked(), await api.matrix.get({ projectId: id })];
  expect(standards).toMatchObject([
    { counts: matrix.totals.ALL, strengths: matrix.strengths.ALL, trend: matrix.trend },
  ]);
  expect([matrix.totals.ALL.SATISFIED, needs, (await shown()).confirmed]).toEqual([1, [], true]);
  // It was checked before this visit began.
  expect((await shown({ openForMs: 0 })).confirmed).toBe(false);

  await outdates(() => (write(root, { "sum.js": WRONG_SUM }), api.matrix.get({ projectId: id })));
  expect(await checked()).toMatchObject({
    standards: [{ counts: { SATISFIED: 0, STALE: 1 } }],
    needs: [{ kind: "STALE", count: 1, detail: "The source has changed." }],
  });
  const edit = { action: "commands", build: null, test: ["true"] };
  await outdates(() => api.projects.edit({ projectId: id, version: matrix.version, edit }));
  const reread = { kind: "standard.reread", standard: { id: "FRAME", revision: "1" }, edition: 2 };
  await outdates(() => transact((transaction) => appendToSite(transaction, "test", reread)));
  await outdates(() => later(60_000));

  renameSync(root, `${root}-moved`);
  expect(await checked()).toMatchObject({ standards: [], needs: [{ kind: "FAULT" }] });
  await api.projects.remove({ id });
  expect(await shown()).toBeUndefined();
});

it("stays outdated when the project is changed during its check", async () => {
  const { id, shown } = await open();
  const check = checkProject(await stored(id));
  await expect.poll(async () => (await stored(id)).claimedAt, { interval: 5 }).not.toBeNull();
  const moved = { kind: "board.repaired", project: { id, name: "any" }, mission: "m", message: "" };
  await transact((transaction) => appendToSite(transaction, "test", moved));
  await check;
  expect([(await shown()).confirmed, (await stored(id)).dueAt]).toEqual([false, new Date(0)]);
});

it("names a violation, and a proposal until it is accepted", async () => {
  const { root, shown, checked } = await open();
  await verify(root);
  const stricter = 'import { sum } from "../sum.js";\nprocess.exit(sum([2, 3, 4]) === 9 ? 0 : 1);\n';
  const { runId } = await runPatch(root, CHECKSUM_REQUEST, { "sum.js": GOOD_SUM, "test/sum.js": stricter });
  const violation = { kind: "VIOLATION", count: 1, standardId: "FRAME", detail: "Rule 2.2-1." };
  expect((await checked()).needs).toEqual([violation, expect.objectContaining({ kind: "PROPOSAL", target: runId })]);
  const again = await finish(await claim(await acceptEdits({ id: runId, reason: "Stricter.", actor: "test" })));
  expect((await checked()).needs).toEqual([violation]);
  await applyRun(again.runId, "test");
  expect([(await shown()).confirmed, (await checked()).needs]).toEqual([false, []]);
});

it("follows the calendar", async () => {
  const until = new Date(Date.now() + 40 * DAY_MS).toISOString().slice(0, 10);
  const { id, checked } = await open(
    {},
    { normative_deviations: [{ provision: "Rule 2.2-1", reason: "Later.", until }] },
  );
  expect((await checked()).needs).toEqual([]);
  for (const kind of ["EXPIRING", "EXPIRED"]) {
    later(21 * DAY_MS);
    expect((await stored(id)).dueAt.getTime()).toBeLessThan(Date.now());
    expect((await checked()).needs).toMatchObject([{ kind, count: 1, detail: `Rule 2.2-1 (until ${until}).` }]);
  }
});

it("is made again in the background, and pages those that need a person first", async () => {
  const db = await database();
  await db.project.updateMany({ data: { removed: true } });
  const { root, id, shown } = await open();
  for (let number = 10; number < 21; number++) await registerProject(newProject(`/gone/zone-${number}`), "test");
  await db.summary.deleteMany();
  await enlistProjects();
  const trail = await chainEnd(SITE_CHAIN);

  const stop = new AbortController();
  const servers = Promise.all([refreshSummaries(stop.signal), refreshSummaries(stop.signal)]);
  onTestFinished(() => (stop.abort(), servers));
  await patiently(() => db.summary.count({ where: { checkedAt: null } })).toBe(0);
  expect([await firstDue(new Date()), await chainEnd(SITE_CHAIN)]).toEqual([null, trail]);

  const last = await api.overview.projects({ page: 9 });
  expect(last).toMatchObject({ page: 2, pages: 2, total: 12, needing: 11 });
  expect(last.rows).toMatchObject([{ project: { name: "zone-20" } }, { project: { id } }]);
  for (const [search, total] of [
    ["frame", 1],
    [" /GONE  zone-1 ", 10],
    ["\0nothing%", 0],
  ])
    expect((await api.overview.projects({ search })).total, search).toBe(total);

  // A visit finds what was changed on disk.
  write(root, { "onus.json": "{" });
  await shown({ openForMs: 0 });
  await patiently(async () => (await shown()).summary.needs).toMatchObject([{ kind: "FAULT" }]);
});
