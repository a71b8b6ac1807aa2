import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { ProjectCommand } from "./evidence";
import { excuseFailures } from "./excuse-failures";
import type { PlannedCommand } from "./probe-commands";

const PROJECT_COMMAND_SECONDS = 1800;

/** New files are build output and stay. A rewritten source file is put back. */
export async function runProjectCommand(copy: PrivateCopy, planned: PlannedCommand): Promise<ProjectCommand> {
  const result = await copy.run(planned.command, PROJECT_COMMAND_SECONDS);
  const modified = await copy.modified();
  await copy.undo({ modified, added: [] });
  const [excused] = await excuseFailures(copy, result, [result]);
  return { ...result, ...excused, ...planned, altered: modified };
}

/** Runs them in order, up to the first that does not pass. */
export async function runCommands(
  copy: PrivateCopy,
  planned: readonly PlannedCommand[],
  report: (result: ProjectCommand) => Promise<void>,
): Promise<ProjectCommand[]> {
  const results: ProjectCommand[] = [];
  for (const each of planned) {
    const result = await runProjectCommand(copy, each);
    results.push(result);
    await report(result);
    if (result.outcome !== "PASSED") break;
  }
  return results;
}
