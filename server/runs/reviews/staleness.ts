import { InputError } from "@/server/base/errors";
import { viewMission } from "@/server/board/missions";
import { readGoverning } from "@/server/catalog/governing";
import type { RunSummary } from "../read-runs";
import { sourceDigestOf } from "./trees";

/** Why a review's verdict no longer speaks of the lanes as they are. */
export async function whyReviewIsStale({ project, order: { review }, outcome }: RunSummary): Promise<string[]> {
  if (!review || !outcome?.judged) return [];
  try {
    const view = await viewMission(project.path, review.mission);
    if (view.fault) return [view.fault.message];
    const [source, { digest }] = await Promise.all([sourceDigestOf(view, review.wp), readGoverning(project.path)]);
    return [
      ...(digest === outcome.judged.configDigest ? [] : ["The corrections or the settings in onus.json have changed."]),
      ...(source === review.sourceDigest ? [] : ["The source has changed."]),
    ];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [error.message];
  }
}
