import type { Verdict } from "@/server/engine/verdict/judgement";
import { uniqueBy } from "@/server/platform/collections";
import { database } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { packageKey } from "@/server/projects/config/config";
import { readConfigFile } from "@/server/projects/config/config-file";
import { getProject } from "@/server/projects/projects";
import type { RunState } from "@/server/runs/outcome";
import { runSummary } from "@/server/runs/read-runs";
import { reviewEffectSchema, type ReviewEffect } from "../events";

export interface ReviewState {
  id: string;
  state: RunState;
  verdict: Verdict | null;
  regressions: number;
  /** Null until the run has ended and been carried to the board. */
  effect: ReviewEffect | null;
  /** The contradiction, or the evidence that is missing. */
  note: string | null;
  createdAt: string;
}

/** Null for a run that is no review. */
export async function reviewOfRun(runId: string): Promise<ReviewState | null> {
  const row = await (await database()).review.findUnique({ where: { runId } });
  if (!row) return null;
  const { id, state, verdict, outcome, createdAt } = await runSummary(runId);
  const effect = reviewEffectSchema.nullable().parse(row.effect);
  return { id, state, verdict, regressions: outcome?.regressions ?? 0, effect, note: row.note, createdAt };
}

export interface MissionReviews {
  /** By package id. A package with neither provisions nor a review is left out. */
  packages: Record<string, { provisions: string[]; review: ReviewState | null }>;
  /** The latest verdict on the merged tree. */
  merged: ReviewState | null;
  /** Why `onus.json` cannot be read. */
  problem: string | null;
}

export async function listReviews(projectId: string, mission: string): Promise<MissionReviews> {
  const reviews: MissionReviews = { packages: {}, merged: null, problem: null };
  try {
    const { config } = await readConfigFile((await getProject(projectId)).folder);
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
  return reviews;
}
