import { setTimeout as delay } from "node:timers/promises";
import { createTRPCClient, httpLink, type TRPCClient } from "@trpc/client";
import type { AppRouter } from "@/server/api/routers/root";
import { startDashboard, type Dashboard } from "../../e2e/support/server";

export interface Installation extends Dashboard {
  api: TRPCClient<AppRouter>;
  runIds: string[];
  projectId: string;
  board: { projectId: string; slug: string };
}

/** Queues the first `most` scenarios of every example, and waits for them. */
export async function runExamples(api: Installation["api"], most?: number): Promise<string[]> {
  const ids: string[] = [];
  for (const { name, scenarios } of await api.examples.list.query())
    for (const { id: scenario } of scenarios.slice(0, most))
      ids.push((await api.examples.run.mutate({ name, scenario })).id);
  for (const id of ids) {
    while ((await api.runs.get.query({ id })).finishedAt === null) await delay(200);
    const { state } = await api.runs.get.query({ id });
    if (state !== "FINISHED") throw new Error(`An example ended as ${state}.`);
  }
  return ids;
}

/** A server that holds the example data. */
export async function startInstallation({ scenarios }: { scenarios?: number } = {}): Promise<Installation> {
  const dashboard = await startDashboard();
  const link = httpLink({
    url: new URL("/api/trpc", dashboard.url),
    headers: { origin: new URL(dashboard.url).origin },
  });
  const api = createTRPCClient<AppRouter>({ links: [link] });
  try {
    const runIds = await runExamples(api, scenarios);
    const { projectId, mission } = await api.examples.createBoard.mutate();
    const { project } = await api.runs.get.query({ id: runIds[0] ?? "" });
    return { ...dashboard, api, runIds, projectId: project.id, board: { projectId, slug: mission } };
  } catch (error) {
    await dashboard.stop();
    throw error;
  }
}
