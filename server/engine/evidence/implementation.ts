import type { Workspace } from "@/server/workspace/private-copy";
import type { ProjectCommand } from "./evidence";
import { excuseFailures } from "./excuse-failures";
import type { PlannedCommand } from "./probe-commands";

const PROJECT_COMMAND_SECONDS = 1800;

/** New files are build output and stay. A rewritten source file is put back. */
export async function runProjectCommand(workspace: Workspace, planned: PlannedCommand): Promise<ProjectCommand> {
  const result = await workspace.run(planned.command, PROJECT_COMMAND_SECONDS);
  const modified = await workspace.modified();
  await workspace.undo({ modified, added: [] });
  const [excused] = await excuseFailures(workspace, result, [result]);
  return { ...result, ...excused, ...planned, altered: modified };
}
