import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@/server/platform/errors";
import { assertProjectFolder } from "@/server/platform/roots";
import { type Project } from "@/server/projects/project";
import { listProjects } from "@/server/projects/projects";
import { MISSIONS_FOLDER } from "./engine/mission";
import { missionRows, type MissionRow } from "./mission-rows";

export interface ProjectBoard {
  project: Project;
  missions: number;
  blocked: MissionRow[];
  /** Why the missions cannot be listed. */
  fault: string | null;
}

export function hasMissions({ folder }: Project): boolean {
  return existsSync(join(folder, MISSIONS_FOLDER));
}

export function withMissionsFlag(project: Project): Project & { hasMissions: boolean } {
  return { ...project, hasMissions: hasMissions(project) };
}

export async function projectBoard(project: Project): Promise<ProjectBoard> {
  try {
    assertProjectFolder(project.folder);
    const rows = await missionRows(project.folder);
    return { project, missions: rows.length, blocked: rows.filter(({ blocked }) => blocked), fault: null };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { project, missions: 0, blocked: [], fault: error.message };
  }
}

/** The projects that have missions. One that cannot be read carries its fault, and hides no other. */
export async function listBoards(): Promise<ProjectBoard[]> {
  const boards = await Promise.all((await listProjects()).filter(hasMissions).map(projectBoard));
  return boards.filter(({ missions, fault }) => missions > 0 || fault !== null);
}
