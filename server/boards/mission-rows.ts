import { listMissions, type MissionSummary } from "./engine/missions";

/** A mission as a list shows it. */
export interface MissionRow extends Pick<MissionSummary, "slug" | "title" | "topology" | "next"> {
  packages: number;
  /** Approved or done. */
  finished: number;
  blocked: boolean;
}

export function missionRow({ slug, title, topology, next, progress }: MissionSummary): MissionRow {
  return {
    ...{ slug, title, topology, next },
    packages: progress?.total_wps ?? 0,
    finished: progress ? progress.approved_wps + progress.done_wps : 0,
    blocked: next.remedy !== null,
  };
}

export async function missionRows(folder: string): Promise<MissionRow[]> {
  return (await listMissions(folder)).map(missionRow);
}
