import { passOrFail } from "@/server/engine/pass-or-fail";
import { uniqueBy } from "@/server/platform/collections";
import { database } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { packageKey } from "@/server/projects/config/config";
import { readConfigFile } from "@/server/projects/config/config-file";
import type { Project } from "@/server/projects/project";
import { getProject } from "@/server/projects/projects";
import { checkoutOrFault, runFreshness } from "@/server/runs/freshness";
import { runSummary, type RunSummary } from "@/server/runs/read-runs";
import { viewMission } from "../engine/missions";
import { reviewEffectSchema, type ReviewEffect } from "../events";

export interface ReviewState extends Pick<RunSummary, "id" | "state" | "verdict" | "createdAt"> {
  regressions: number;
  /** Those of the regressions that are no violation. */
  lostEvidence: number;
  /** Null until the run has ended and been carried to the board. */
  effect: ReviewEffect | null;
  /** The contradiction, or the evidence that is missing. */
  note: string | null;
  /** In a mission's list, why a review that passed no longer speaks of the lanes as they are. */
  staleBecause?: string[];
}

/** Null for a run that is no review. */
export async function reviewOfRun(runId: string): Promise<ReviewState | null> {
  const row = await (await database()).review.findUnique({ where: { runId } });
  if (!row) return null;
  const { id, state, verdict, outcome, createdAt } = await runSummary(runId);
  const effect = reviewEffectSchema.nullable().parse(row.effect);
  const { regressions = 0, lostEvidence = 0 } = outcome ?? {};
  return { id, state, verdict, regressions, lostEvidence, effect, note: row.note, createdAt };
}

export interface MissionReviews {
  /** By package id. A package with neither provisions nor a review is left out. */
  packages: Record<string, { provisions: string[]; review: ReviewState | null }>;
  /** The latest verdict on the merged tree. */
  merged: ReviewState | null;
  /** Why `onus.json` cannot be read. */
  problem: string | null;
}

/** A board asks often, so only the reviews that would show green are held against their lanes. */
async function markStale(project: Project, mission: string, reviews: MissionReviews, actor: string): Promise<void> {
  const passed = (review: ReviewState | null | undefined): review is ReviewState =>
    !!review && passOrFail(review.verdict, review.regressions, review.lostEvidence) === "PASSED";
  if (![reviews.merged, ...Object.values(reviews.packages).map(({ review }) => review)].some(passed)) return;
  const [checkout, view] = await Promise.all([
    checkoutOrFault(project, actor),
    viewMission(project.repository, mission),
  ]);
  // The lane of a package that is done is expected to have gone.
  const open = view.packages.filter(({ lane }) => lane !== "done").map(({ id }) => reviews.packages[id]?.review);
  for (const review of [reviews.merged, ...open].filter(passed)) {
    const freshness = await runFreshness(review.id, actor, checkout);
    if (freshness?.state === "STALE") review.staleBecause = freshness.reasons;
  }
}

export async function listReviews(projectId: string, mission: string, actor: string): Promise<MissionReviews> {
  const project = await getProject(projectId);
  const reviews: MissionReviews = { packages: {}, merged: null, problem: null };
  try {
    const { config } = await readConfigFile(project.folder);
    const prefix = packageKey(mission, "");
    for (const [key, { provisions }] of Object.entries(config.work_packages))
      if (key.startsWith(prefix)) reviews.packages[key.slice(prefix.length)] = { provisions, review: null };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    reviews.problem = error.message;
  }
  const rows = await (
    await database()
  ).review.findMany({ where: { mission, run: { projectId } }, orderBy: { run: { createdAt: "desc" } } });
  for (const { runId, wp } of uniqueBy(rows, (row) => row.wp)) {
    const review = await reviewOfRun(runId);
    if (wp === null) reviews.merged = review;
    else reviews.packages[wp] = { provisions: reviews.packages[wp]?.provisions ?? [], review };
  }
  await markStale(project, mission, reviews, actor);
  return reviews;
}
