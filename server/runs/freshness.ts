import { SETTINGS_CHANGED, whyReviewIsStale } from "@/server/boards/reviews/staleness";
import { uniqueBy } from "@/server/platform/collections";
import { InputError } from "@/server/platform/errors";
import { loadProject } from "@/server/projects/load-project";
import type { Project } from "@/server/projects/project";
import { listProjects, openRepository } from "@/server/projects/projects";
import { fingerprintProject } from "@/server/workspace/tree-store";
import type { Outcome } from "./outcome";
import { listRuns, runSummary, type RunSummary } from "./read-runs";

const RUNS_WEIGHED_PER_PROJECT = 30;

/** NOT_APPLIED: the checkout is still as the run found it, so the verdict is on a change that it lacks. */
export type Freshness = { state: "CURRENT" | "NOT_APPLIED" } | { state: "STALE"; reasons: string[] };

type Present = { fault: string } | { fault: null; fingerprint: string; configDigest: string; standards: string[] };

async function presentStateOf(project: Project, actor: string): Promise<Present> {
  try {
    await openRepository(project);
    const [{ digest, standards }, fingerprint] = await Promise.all([
      loadProject(project, actor),
      fingerprintProject(project.repository),
    ]);
    return { fault: null, fingerprint, configDigest: digest, standards: standards.map(({ name }) => name) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { fault: error.message };
  }
}

function compare({ judged, standard }: Outcome, present: Present): Freshness | null {
  if (!judged) return null;
  if (present.fault !== null) return { state: "STALE", reasons: [present.fault] };
  const name = standard && `${standard.id} ${standard.revision}`;
  const reasons = [
    name && !present.standards.includes(name) && `The project no longer binds ${name} as it was judged.`,
    present.configDigest !== judged.configDigest && SETTINGS_CHANGED,
    ![judged.base, judged.final].includes(present.fingerprint) && "The source has changed.",
  ].filter((reason) => typeof reason === "string");
  if (reasons.length > 0) return { state: "STALE", reasons };
  return { state: present.fingerprint === judged.final ? "CURRENT" : "NOT_APPLIED" };
}

/** A review is held against its lanes, and not against the checkout. */
async function freshnessOf(run: RunSummary, present: () => Promise<Present> | Present): Promise<Freshness | null> {
  if (!run.outcome?.judged) return null;
  if (run.plan.kind !== "review") return compare(run.outcome, await present());
  const reasons = await whyReviewIsStale(run);
  return reasons.length > 0 ? { state: "STALE", reasons } : { state: "CURRENT" };
}

/** Null for a run that judged no source. */
export async function runFreshness(id: string, actor: string): Promise<Freshness | null> {
  const run = await runSummary(id);
  return freshnessOf(run, () => presentStateOf(run.project, actor));
}

export interface Concern {
  kind: "VIOLATION" | "CONFLICT" | "STALE";
  run: RunSummary;
  freshness: Freshness;
}

/** The last word on each request that is a violation or a conflict, and each project whose newest verdict is stale. */
export async function listConcerns(actor: string): Promise<Concern[]> {
  const concerns: Concern[] = [];
  for (const project of await listProjects()) {
    const { runs } = await listRuns({ projectId: project.id, limit: RUNS_WEIGHED_PER_PROJECT });
    const latest = uniqueBy(
      runs.filter(({ verdict, outcome }) => verdict || outcome?.regressions),
      ({ order }) => order.request,
    );
    if (latest.length === 0) continue;
    const present = await presentStateOf(project, actor);
    for (const run of latest) {
      const freshness = await freshnessOf(run, () => present);
      if (!freshness) continue;
      if (run.verdict === "NOT COMPLIANT" || run.outcome?.regressions)
        concerns.push({ kind: "VIOLATION", run, freshness });
      else if (run.verdict === "EVIDENCE CONFLICT") concerns.push({ kind: "CONFLICT", run, freshness });
      else if (freshness.state === "STALE" && run === latest[0]) concerns.push({ kind: "STALE", run, freshness });
    }
  }
  return concerns.sort((a, b) => b.run.createdAt.localeCompare(a.run.createdAt));
}
