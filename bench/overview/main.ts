// The Overview's requests over HTTP, on a server with 10 projects beside one with 1,000.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { emptySummary } from "@/server/audit/outdate-summaries";
import type { SummaryRow } from "@/server/overview/list-summaries";
import { openDatabase } from "@/server/platform/db/client";
import { startInstallation, type Installation } from "../scale/installation";
import { compareMilliseconds } from "../scale/rounds";

const [FEW, MANY] = [10, 1000];
const ROUNDS = 51;

/** The example's row, once the server has checked it after its run. */
async function checkedExample({ api, projectId }: Installation): Promise<SummaryRow> {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await delay(200)) {
    const row = (await api.overview.projects.query({})).rows.find(({ project }) => project.id === projectId);
    if (row?.confirmed && row.summary?.standards.length) return row;
  }
  throw new Error("The example was not checked in two minutes.");
}

/** Each new project is a link to the example's repository. It starts with the example's summary, and is due for a check. */
async function fill(installation: Installation, projects: number): Promise<void> {
  const { home, scratch } = installation;
  const { project, summary } = await checkedExample(installation);
  const { client } = await openDatabase({ kind: "sqlite", file: join(home, "onus.db") });
  const rows = Array.from({ length: projects - (await client.project.count()) }, (_, number) => {
    const name = `project-${number}`;
    return { id: name, name, path: join(scratch, name) };
  });
  for (const { path } of rows) symlinkSync(project.path, path);
  const stored = { content: JSON.stringify(summary), seen: 1, checkedAt: new Date(), dueAt: new Date() };
  await client.project.createMany({ data: rows });
  await client.summary.createMany({ data: rows.map((row) => ({ ...emptySummary(row), ...stored })) });
  await client.$disconnect();
}

async function assertListed(api: Installation["api"], projects: number): Promise<void> {
  const { total, rows } = await api.overview.projects.query({});
  const isSound = rows.every(({ summary }) => !summary?.needs.some(({ kind }) => kind === "FAULT"));
  if (total !== projects || rows.length !== FEW || !isSound)
    throw new Error(`The Overview lacks some of its ${projects} projects.`);
}

const visit = ({ api, url }: Installation): Promise<unknown> =>
  Promise.all([
    fetch(url).then((page) => page.text()),
    api.account.me.query(),
    api.overview.projects.query({ openForMs: 0 }),
    api.runs.list.query({ limit: 8 }),
  ]);

const REQUESTS: Record<string, (on: Installation) => Promise<unknown>> = {
  "a visit: the page and all its requests": visit,
  "the projects alone": ({ api }) => api.overview.projects.query({ openForMs: 0 }),
  "a search": ({ api }) => api.overview.projects.query({ search: "project" }),
  "the last page": ({ api }) => api.overview.projects.query({ page: MANY }),
};

const started: Installation[] = [];
try {
  for (const projects of [FEW, MANY]) {
    const installation = await startInstallation({ scenarios: 1 });
    started.push(installation);
    await fill(installation, projects);
  }
  const [few, many] = started as [Installation, Installation];
  console.log(`${FEW} projects, and ${MANY} when full, while both servers check them in the background`);
  await compareMilliseconds(REQUESTS, few, many, ROUNDS);
  await Promise.all([assertListed(few.api, FEW), assertListed(many.api, MANY)]);
} finally {
  await Promise.all(started.map(({ stop }) => stop()));
}
