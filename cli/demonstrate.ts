import { z } from "zod";
import { InputError } from "@/server/platform/errors";
import { budgetWishSchema, resumeDemonstration, submitDemonstration } from "@/server/runs/demonstrate/submit";
import { runSummary } from "@/server/runs/read-runs";
import { agentOf, carryOut, commonOptions, submission } from "./run";

const text = z.string().optional();
const demonstrateOptions = commonOptions.extend({ section: text, standard: text, agent: text, resume: text });

export async function demonstrateCommand(given: unknown): Promise<void> {
  const options = demonstrateOptions.parse(given);
  const { section, standard, agent, resume } = options;
  const { data: budget, error } = budgetWishSchema.safeParse(given);
  if (!budget) throw new InputError(`--${String(error.issues[0]?.path[0])} ${error.issues[0]?.message}.`);
  const coder = agent === undefined ? undefined : await agentOf(agent);
  if (resume === undefined) {
    const wish = { ...(await submission(options)), ...budget, section, standardId: standard };
    return carryOut(await submitDemonstration({ ...wish, coder: coder ?? { kind: "core" } }), options, {
      isDemonstration: true,
    });
  }
  if ((section ?? standard) !== undefined) throw new InputError("--resume keeps the standard and section of its run.");
  const { actor, owner } = await submission({ ...options, project: (await runSummary(resume)).project.path });
  return carryOut(await resumeDemonstration(resume, { actor, owner, coder, ...budget }), options, {
    isDemonstration: true,
  });
}
