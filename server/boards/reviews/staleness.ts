import { localActor } from "@/server/audit/trail";
import { InputError } from "@/server/platform/errors";
import { loadProject } from "@/server/projects/load-project";
import type { RunSummary } from "@/server/runs/read-runs";
import { viewMission } from "../engine/missions";
import { sourceDigestOf } from "./trees";

export const SETTINGS_CHANGED = "The corrections, the settings in onus.json or the reading of a standard have changed.";

/** Why a review's verdict no longer speaks of the lanes as they are. */
export async function whyReviewIsStale({ project, plan, outcome }: RunSummary): Promise<string[]> {
  if (plan.kind !== "review" || !outcome?.judged) return [];
  const { review } = plan;
  try {
    const view = await viewMission(project.repository, review.mission);
    if (view.fault) return [view.fault.message];
    const [source, { digest }] = await Promise.all([
      sourceDigestOf(view, review.wp),
      loadProject(project, localActor()),
    ]);
    return [
      ...(digest === outcome.judged.configDigest ? [] : [SETTINGS_CHANGED]),
      ...(source === review.sourceDigest ? [] : ["The source has changed."]),
    ];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [error.message];
  }
}
