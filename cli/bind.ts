import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { CONFIG_FILE } from "@/server/projects/config/config";
import { onOneLine } from "@/server/projects/config/config-file";
import { loadProjectToJudge } from "@/server/projects/load-project";
import { ownProject } from "@/server/projects/projects";
import { bindTests } from "@/server/projects/suites/bind";
import { inform, print } from "./output";
import { stopOnSignal } from "./signals";

const optionsSchema = z.object({
  json: z.boolean().optional(),
  project: z.string(),
  test: z.array(z.string()),
  standard: z.string().optional(),
  suite: z.string().optional(),
  decisive: z.boolean().optional(),
});

export async function bindCommand(provision: string, given: unknown): Promise<void> {
  const { json, project: folder, test, ...options } = optionsSchema.parse(given);
  const actor = localActor();
  const project = await loadProjectToJudge(await ownProject(folder, actor), actor);
  const request = { ...options, provision, tests: test, actor, signal: stopOnSignal("CANCELLED"), inform };
  const { entry, tests } = await bindTests(project, request);
  for (const { name, result } of tests)
    if (result !== "passed") inform(`warning: ${name} was reported as ${result} when the suite was last listed.`);
  print({ json }, entry, () => `${CONFIG_FILE} now has:\n  ${onOneLine(entry)}\nRun "onus verify" to judge it.`);
}
