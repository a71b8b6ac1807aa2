// The Overview's requests over HTTP, on a server with 10 projects beside one with 1,000.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { startInstallation, type Installation } from "../scale/installation";
import { compareMilliseconds } from "../scale/rounds";

const [FEW, MANY] = [10, 1000];
const ROUNDS = 101;
const ADDED_AT_ONCE = 4;

/** Adds copies of an example's repository, as a user would, until there are `projects`. */
async function fill({ api, scratch, projectId }: Installation, projects: number): Promise<void> {
  const { folder } = await api.projects.get.query({ id: projectId });
  let { total } = await api.overview.projects.query({});
  const add = async (): Promise<void> => {
    while (total < projects) {
      const path = join(scratch, `project-${total++}`);
      cpSync(folder, path, { recursive: true });
      await api.projects.add.mutate({ path });
    }
  };
  await Promise.all(Array.from({ length: ADDED_AT_ONCE }, add));
}

/** Both pages are then full, and hold summaries. */
async function settle({ api }: Installation, projects: number): Promise<void> {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await delay(200)) {
    const { total, rows } = await api.overview.projects.query({});
    if (total !== projects) throw new Error(`The Overview has ${total} projects, and not ${projects}.`);
    if (rows.every(({ summary }) => summary?.standards.length || summary?.needs.length === 0)) return;
  }
  throw new Error("The first page was not checked in two minutes.");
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
    await settle(installation, projects);
  }
  const [few, many] = started as [Installation, Installation];
  console.log(`${FEW} projects, and ${MANY} when full, while both servers check them in the background`);
  await compareMilliseconds(REQUESTS, few, many, ROUNDS);
} finally {
  await Promise.all(started.map(({ stop }) => stop()));
}
