import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@/server/base/errors";
import { assertProjectFolder } from "@/server/base/roots";
import { MISSIONS_FOLDER } from "@/server/board/mission";
import { missionRows, type MissionRow } from "./mission-rows";
import { listProjects } from "./projects";
import { type Project } from "./project";

export interface ProjectBoard {
  project: Project;
  missions: number;
  blocked: MissionRow[];
  /** Why the missions cannot be listed. */
  fault: string | null;
}

function hasMissions({ folder }: Project): boolean {
  return existsSync(join(folder, MISSIONS_FOLDER));
}

export function withMissionsFlag(project: Project): Project & { hasMissions: boolean } {
  return { ...project, hasMissions: hasMissions(project) };
}

async function projectBoard(project: Project): Promise<ProjectBoard> {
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
