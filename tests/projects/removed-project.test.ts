import { join } from "node:path";
import { expect, it } from "vitest";
import { appRouter } from "@/server/api/routers/root";
import { newProject } from "@/server/projects/project";
import { listProjects, removeProject } from "@/server/projects/projects";
import { workQueue } from "@/server/runs/queue";
import { runSummary } from "@/server/runs/read-runs";
import { submitVerify } from "@/server/runs/submit";
import { onus } from "../support/cli";
import { CHECKSUM_REQUEST, frameProject, GOOD_SUM, runPatch, sumCheck } from "../support/project";
import { newFolder, read } from "../support/repository";
import { patiently } from "../support/workers";

const api = appRouter.createCaller({ actor: "test", role: "admin" });
const isListed = async (id) => (await listProjects()).some((each) => each.id === id);

async function project() {
  const root = frameProject({
    normative_checks: [sumCheck()],
    suites: { unit: { command: "true", report: "out.xml" } },
  });
  return { root, projectId: (await api.projects.add({ path: root })).id };
}

it("refuses every operation on a removed project, and keeps its runs readable", async () => {
  const { root, projectId } = await project();
  const { runId: id } = await runPatch(root, CHECKSUM_REQUEST, { "sum.js": GOOD_SUM });
  const { version } = (await api.projects.get({ id: projectId })).settings!;
  await api.projects.remove({ id: projectId });
  const mission = { projectId, slug: "m", wp: "WP01" };
  const operations = [
    () => api.runs.start({ projectId, request: CHECKSUM_REQUEST, change: { kind: "none" } }),
    () => api.runs.verify({ projectId }),
    () => api.runs.repeat({ id }),
    () => api.proposals.accept({ id, reason: "Fine." }),
    () => api.runs.applyChange({ id }),
    () => api.reviews.start(mission),
    () => api.reviews.startAccept(mission),
    () => api.reviews.bind({ ...mission, provisions: ["2.2"] }),
    () => api.boards.move({ ...mission, to: "claimed", reason: "", expectedLane: "planned" }),
    () => api.boards.repair(mission),
    () => api.lab.mission(mission),
    () => api.suites.start({ projectId, suite: "unit" }),
    () => api.matrix.get({ projectId }),
    () => api.projects.edit({ projectId, version, edit: { action: "commands", build: [], test: [] } }),
    // As a request does that was under way when the project was removed.
    () => submitVerify({ project: newProject(root), actor: "test" }),
  ];
  for (const operation of operations) await expect(operation(), String(operation)).rejects.toThrow("was removed");
  expect(await isListed(projectId)).toBe(false);
  expect((await api.projects.get({ id: projectId })).fault).toContain("was removed");
  expect((await api.runs.list({ projectId })).runs).toMatchObject([{ id, verdict: "VERIFIED + COMPLIANT" }]);
  expect([await api.runs.diff({ id }), await api.runs.freshness({ id })]).toEqual([
    expect.stringContaining("reduce"),
    null,
  ]);

  expect((await api.projects.add({ path: root })).id).toBe(projectId);
  await api.runs.applyChange({ id });
  expect(read(root, "sum.js")).toBe(GOOD_SUM);
});

it("cancels its waiting runs, and a worker does so too", async () => {
  const [first, second] = [await project(), await project()];
  const [a, b] = [await api.runs.verify(first), await api.runs.verify(second)];
  await api.projects.remove({ id: first.projectId });
  expect([(await runSummary(a.id)).state, (await runSummary(b.id)).state]).toEqual(["CANCELLED", "QUEUED"]);
  await removeProject(second.projectId, "test");
  const stop = new AbortController();
  const worker = workQueue(stop.signal);
  await patiently(async () => (await runSummary(b.id)).state).toBe("CANCELLED");
  stop.abort();
  await worker;
});

it("lets the command line work in the folder, and leaves it removed", async () => {
  const { root, projectId } = await project();
  await api.projects.remove({ id: projectId });
  expect((await onus(["verify", "--project", root])).stdout).toContain("NOT COMPLIANT");
  const out = join(newFolder(), "matrix.csv");
  expect(await onus(["report", "--matrix", "--project", root, "--out", out])).toMatchObject({ exitCode: 0 });
  expect(await isListed(projectId)).toBe(false);
});

it("runs an example in a fresh copy once its project is removed", async () => {
  const start = async () => runSummary((await api.examples.run({ name: "weather-station", scenario: "sound-fix" })).id);
  const first = await start();
  await api.projects.remove({ id: first.project.id });
  expect((await start()).project.id).not.toBe(first.project.id);
  expect(await isListed(first.project.id)).toBe(false);
});

it("registers the folders of commands that start at once", async () => {
  const roots = Array.from({ length: 6 }, () => frameProject({ normative_checks: [sumCheck()] }));
  const results = await Promise.all(roots.map((root) => onus(["verify", "--project", root])));
  for (const { stdout } of results) expect(stdout).toContain("NOT COMPLIANT");
  expect((await listProjects()).map(({ path }) => path)).toEqual(expect.arrayContaining(roots));
});
