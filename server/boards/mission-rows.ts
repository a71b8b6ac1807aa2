import { listMissions, type MissionSummary } from "./engine/missions";

/** A mission as a list shows it. */
export interface MissionRow extends Pick<MissionSummary, "slug" | "title" | "topology" | "answer" | "fault"> {
  packages: number;
  /** Approved or done. */
  finished: number;
  blocked: boolean;
}

export function missionRow({ slug, title, topology, answer, fault, progress }: MissionSummary): MissionRow {
  return {
    ...{ slug, title, topology, answer, fault },
    packages: progress?.total_wps ?? 0,
    finished: progress ? progress.approved_wps + progress.done_wps : 0,
    blocked: fault !== null || Boolean(answer?.step?.startsWith("blocked:")),
  };
}

export async function missionRows(folder: string): Promise<MissionRow[]> {
  return (await listMissions(folder)).map(missionRow);
}
