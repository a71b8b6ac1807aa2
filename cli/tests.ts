import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { loadProjectToJudge } from "@/server/projects/load-project";
import { ownProject } from "@/server/projects/projects";
import { testsOf, type FoundTest } from "@/server/projects/suites/tests-of";
import { inform, print } from "./output";
import { stopOnSignal } from "./signals";

const LIKELIEST = 10;

const optionsSchema = z.object({
  json: z.boolean().optional(),
  project: z.string(),
  provision: z.string().optional(),
  standard: z.string().optional(),
  suite: z.string().optional(),
  refresh: z.boolean().optional(),
});

function linesOf(tests: readonly FoundTest[]): string[] {
  const hasSuites = new Set(tests.map(({ suite }) => suite)).size > 1;
  return tests.map(({ suite, name, file, line, result, why }) => {
    const facts = [hasSuites && `suite ${suite}`, file && `${file}:${line}`, result !== "passed" && result];
    const aside = facts.filter(Boolean).join(", ");
    return `${name}${aside && `  (${aside})`}${why ? `\n  ${why}` : ""}`;
  });
}

export async function testsCommand(given: unknown): Promise<void> {
  const { json, project: folder, ...query } = optionsSchema.parse(given);
  const project = await loadProjectToJudge(await ownProject(folder, localActor()), localActor());
  const tests = await testsOf(project, { ...query, signal: stopOnSignal("CANCELLED"), inform });
  const shown = query.provision === undefined ? tests : tests.slice(0, LIKELIEST);
  print({ json }, tests, () => linesOf(shown).join("\n"));
  if (!json && query.provision !== undefined)
    inform(
      `These are the likeliest ${shown.length} of ${tests.length}, by their words. Read a test before you bind it.`,
    );
}
