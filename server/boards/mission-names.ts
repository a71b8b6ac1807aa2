import { setImmediate as letOthersRun } from "node:timers/promises";
import { caught, InputError } from "@/server/platform/errors";
import { assertProjectFolder } from "@/server/platform/roots";
import type { Project } from "@/server/projects/project";
import { listProjects } from "@/server/projects/projects";
import { primaryCheckout } from "./engine/checkout";
import { attempt, BoardFault } from "./engine/fault";
import { missionSlugs, readMission } from "./engine/mission";
import { withMissionsFlag } from "./project-boards";

export interface MissionName {
  projectId: string;
  projectName: string;
  slug: string;
  title: string;
}

async function namesIn({ id, name, folder }: Project): Promise<MissionName[]> {
  await letOthersRun();
  assertProjectFolder(folder);
  const { root } = primaryCheckout(folder);
  return missionSlugs(root).map((slug) => {
    const mission = attempt(() => readMission(root, slug));
    return { projectId: id, projectName: name, slug, title: mission instanceof BoardFault ? slug : mission.title };
  });
}

/** It reads no log and no work package. A project that cannot be read is left out, and Boards says why. */
export async function listMissionNames(): Promise<MissionName[]> {
  const projects = (await listProjects()).map(withMissionsFlag).filter(({ hasMissions }) => hasMissions);
  const names: MissionName[][] = [];
  for (const project of projects) names.push(await namesIn(project).catch(caught(InputError, () => [])));
  return names.flat();
}
