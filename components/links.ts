import type { ProvisionRef, StandardRef } from "@/server/standards/provision-ref";

type Query = Record<string, string | null | undefined>;

export type StandardPlace = Partial<Record<"provision" | "section" | "part" | "q" | "tab" | "project", string>>;

function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter((pair): pair is [string, string] => Boolean(pair[1]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

function project(id: string, query?: Query): string {
  return withQuery(`/projects/${encodeURIComponent(id)}`, query);
}

function projectSettings(id: string, query?: Query): string {
  return withQuery(`${project(id)}/settings`, query);
}

/** In the query, since a standard's id and revision may hold any character. */
function standard({ id, revision }: StandardRef, at: StandardPlace = {}): string {
  return withQuery("/standards/view", { id, revision, ...at });
}

/** Opens one of a project's forms over its Summary, filled in for a provision. `label` may be an instance id. */
function projectForm(form: "declare" | "check" | "symbol" | "deviation") {
  return (projectId: string, label: string, standardId?: string): string =>
    project(projectId, { [form]: label, standard: standardId });
}

export const links = {
  overview: "/",
  projects: "/projects",
  runs: "/runs",
  standards: "/standards",
  audit: "/audit",
  examples: "/examples",
  settings: "/settings",
  signIn: "/sign-in",
  boards: "/boards",
  project,
  projectSettings,
  declare: projectForm("declare"),
  check: projectForm("check"),
  symbol: projectForm("symbol"),
  deviation: projectForm("deviation"),
  matrix: (projectId: string, at: Query = {}): string => withQuery(`${project(projectId)}/matrix`, at),
  /** The Provision screen. `provision` is a label or an instance id, and `standard` the id of its standard. */
  projectProvision: (projectId: string, at: Query & { provision: string; standard?: string }): string =>
    withQuery(`${project(projectId)}/provision`, at),
  newRun: (projectId: string, request?: string): string => withQuery(`${project(projectId)}/new-run`, { request }),
  /** New run, filled in from an earlier one. `naming` puts one record in place of an ambiguous label. */
  editRequest: (projectId: string, runId: string, naming?: { label: string; instanceId: string }): string =>
    withQuery(`${project(projectId)}/new-run`, { from: runId, label: naming?.label, record: naming?.instanceId }),
  /** `provision` is the one to go back to once the tests are listed. */
  tests: (projectId: string, at: { provision?: string; standard?: string; suite?: string } = {}): string =>
    withQuery(`${project(projectId)}/tests`, at),
  /** The editor. `index` is the place in `normative_counterexamples` of the one to open, and the URL counts from 1. */
  counterexample: (
    projectId: string,
    { index, ...at }: { provision?: string; standard?: string; index?: number } = {},
  ): string =>
    withQuery(`${project(projectId)}/counterexample`, { ...at, entry: index === undefined ? null : String(index + 1) }),
  board: (projectId: string, at: { mission?: string | null; wp?: string | null } = {}): string =>
    withQuery(`${project(projectId)}/board`, at),
  /** With a mission, the lab follows that mission's board. */
  topologies: (follow?: { project: string; mission: string }): string => withQuery("/topologies", follow),
  runsOf: (projectId: string): string => `${project(projectId)}/runs`,
  run: (id: string, query?: Query): string => withQuery(`/runs/${encodeURIComponent(id)}`, query),
  patch: (runId: string): string => `/api/runs/${encodeURIComponent(runId)}/patch`,
  proposal: (runId: string, query?: Query): string => withQuery(`/runs/${encodeURIComponent(runId)}/proposal`, query),
  event: (runId: string, seq: number): string =>
    withQuery(`/runs/${encodeURIComponent(runId)}`, { tab: "audit", event: String(seq) }),
  /** An event in the trail across runs, where numbers repeat. */
  siteEvent: (hash: string): string => withQuery("/audit", { q: hash, event: hash }),
  openExport: "/audit/open",
  /** A download. Without `standardId` it covers every standard that the project binds. */
  statement: (projectId: string, standardId?: string): string =>
    withQuery(`/api/reports/statement/${encodeURIComponent(projectId)}`, { standard: standardId }),
  compare: (a: string, b?: string): string => withQuery("/runs/compare", { a, b }),
  compareProject: (projectId: string, standardId: string): string =>
    withQuery("/runs/compare", { a: `project:${projectId}`, standard: standardId }),
  standard,
  diff: (from: StandardRef, to: StandardRef, projectId?: string): string =>
    withQuery("/standards/diff", {
      id: from.id,
      from: from.revision,
      to: to.revision,
      toId: to.id === from.id ? null : to.id,
      project: projectId,
    }),
  provision: (ref: Pick<ProvisionRef, "standard" | "instanceId">): string =>
    standard(ref.standard, { provision: ref.instanceId }),
};
