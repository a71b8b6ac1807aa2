import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { commitPath } from "@/server/boards/engine/commit";
import { layOutBoard, type PackageLayout } from "@/server/boards/engine/lay-out";
import { viewMission } from "@/server/boards/engine/missions";
import { git } from "@/server/platform/git/git";
import { CONFIG_FILE, packageKey } from "@/server/projects/config/config";
import { editSource, readConfigFile } from "@/server/projects/config/config-file";
import { pinnedPackage } from "@/server/projects/config/pin-entry";
import { loadProjectToJudge } from "@/server/projects/load-project";
import { newProject } from "@/server/projects/project";
import { registerProject } from "@/server/projects/projects";
import { examplePath } from "./catalogue";
import { copyExample, newExampleFolder } from "./checkout";

const NAME = "station-board";
const MISSION = "tern-upgrade-01KTERN2";

/** Each lane holds a patch of the weather station. The second has a mistake that its review finds. */
const PACKAGES: (PackageLayout & { provisions: string[]; patch: string | null })[] = [
  { id: "WP01", title: "Use the CRC-8 checksum", lane: "for_review", dependencies: [], provisions: ["Rule 5.1-1"], patch: "checksum.patch" },
  { id: "WP02", title: "Lower the payload limit", lane: "for_review", dependencies: [], provisions: ["Rule 3.2-1"], patch: "payload-limit.patch" },
  { id: "WP03", title: "Confirm the sequence numbers", lane: "planned", dependencies: ["WP01", "WP02"], provisions: ["Rule 4.1-1"], patch: null },
]; // prettier-ignore

/** Makes a fresh repository with a mission whose packages await review. Worktrees record their path, so it is built in place. */
export async function createBoardExample(actor: string): Promise<{ projectId: string; mission: string }> {
  const folder = await newExampleFolder(NAME);
  await copyExample("weather-station", folder);
  const project = await loadProjectToJudge(newProject(folder), actor);
  const edits = PACKAGES.map(({ id, provisions }) => ({
    path: ["work_packages", packageKey(MISSION, id)],
    value: pinnedPackage(project, { provisions }),
  }));
  await writeFile(join(folder, CONFIG_FILE), edits.reduce(editSource, (await readConfigFile(folder)).source));
  const { root } = await layOutBoard(folder, {
    topology: "lanes_with_coord",
    slug: MISSION,
    packages: PACKAGES,
    issuedStep: "review",
  });
  for (const { id, title, worktree } of (await viewMission(root, MISSION)).packages) {
    const patch = PACKAGES.find((each) => each.id === id)?.patch;
    if (!patch || !worktree) continue;
    await git(worktree, ["apply", examplePath(NAME, patch)]);
    await commitPath(worktree, "src", title);
  }
  return { projectId: (await registerProject(newProject(root), actor, { example: NAME })).id, mission: MISSION };
}
