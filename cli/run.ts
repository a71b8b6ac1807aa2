import { basename } from "node:path";
import { z } from "zod";
import { formatOfFile } from "@/server/audit/reports/render";
import { localActor } from "@/server/audit/trail";
import { namedAgents } from "@/server/coding/agents";
import type { BriefedCoder } from "@/server/coding/coder";
import { VIEWS, type Advice } from "@/server/coding/passes/advice";
import { InputError } from "@/server/platform/errors";
import { readUserFile } from "@/server/platform/read-file";
import { THIS_PROCESS } from "@/server/platform/this-process";
import { listSome } from "@/server/platform/words";
import { projectAt } from "@/server/projects/projects";
import { exitCodeOf, gateOutputOf, resultOf } from "@/server/runs/result";
import { runToEnd } from "@/server/runs/run-to-end";
import { submitRun, submitVerify, type Change, type Submission } from "@/server/runs/submit";
import { MAX_PATCH_BYTES } from "@/server/workspace/patch/apply-patch";
import { inform, print } from "./output";
import { showProgress } from "./progress";
import { stopOnSignal } from "./signals";

export const commonOptions = z.object({
  json: z.boolean().optional(),
  project: z.string(),
  apply: z.boolean().optional(),
  report: z.array(z.string()).default([]),
});
const runOptions = commonOptions.extend({
  patch: z.string().optional(),
  ref: z.string().optional(),
  agent: z.string().optional(),
  change: z.boolean(),
  model: z.boolean(),
});
const verifyOptions = commonOptions.extend({
  section: z.string().optional(),
  standard: z.string().optional(),
  base: z.string().optional(),
});
type CommonOptions = z.infer<typeof commonOptions>;

export async function agentOf(given: string): Promise<BriefedCoder> {
  return (await namedAgents()).has(given) ? { kind: "agent", name: given } : { kind: "command", command: given };
}

async function changeOf({ patch, ref, agent, change }: z.infer<typeof runOptions>): Promise<Change | undefined> {
  if ([patch, ref, agent].filter((given) => given !== undefined).length + Number(!change) > 1) {
    throw new InputError("Give only one of --patch FILE, --ref REF, --agent CMD and --no-change.");
  }
  if (patch !== undefined)
    return { kind: "patch", name: basename(patch), bytes: await readUserFile(patch, "The patch", MAX_PATCH_BYTES) };
  if (ref !== undefined) return { kind: "ref", ref };
  if (agent === undefined) return change ? undefined : { kind: "none" };
  return agentOf(agent);
}

/** The command runs it in its own process, so the project's commands see the caller's environment. */
export async function submission({ project, report }: CommonOptions): Promise<Submission> {
  // A name that tells no format is refused before the run, and not after it.
  for (const path of report) formatOfFile(path);
  return { project: await projectAt(project), actor: localActor(), owner: THIS_PROCESS };
}

function adviceText(advice: readonly Advice[]): string {
  const lines = advice.map(
    ({ constraintId, view, reason }) => `  ${constraintId} ${VIEWS[view]}: ${reason.replace(/\s+/g, " ")}`,
  );
  return lines.length > 0 ? ["The model's advice, which decides nothing:", ...lines].join("\n") : "";
}

/** The verdict stands whatever fails after it, and is still printed. */
function complain(error: unknown): void {
  if (!(error instanceof InputError)) throw error;
  inform(`onus: ${error.message}`);
  process.exitCode = 2;
}

export async function carryOut(
  id: string,
  options: Omit<CommonOptions, "project">,
  { isDemonstration = false }: { isDemonstration?: boolean } = {},
): Promise<void> {
  const finished = runToEnd(id, stopOnSignal("CANCELLED"));
  const [detail] = await Promise.all([
    finished,
    (isDemonstration || process.stderr.isTTY) && showProgress(id, isDemonstration),
  ]);
  const result = resultOf(detail);
  if (options.json) for (const warning of result.warnings) inform(`warning: ${warning}`);
  process.exitCode = exitCodeOf(result);
  if (options.apply && result.state === "FINISHED" && result.changedFiles.length > 0) {
    const { applyRun } = await import("@/server/runs/apply");
    try {
      inform(`Applied to ${listSome(await applyRun(id, localActor()))}.`);
      result.applied = true;
    } catch (error) {
      complain(error);
    }
  }
  if (options.report.length > 0)
    await (await import("./report")).writeRunReports(detail, options.report, complain).catch(complain);
  print(options, detail.plan.kind === "gate" ? gateOutputOf(detail) : result, () =>
    [result.answer, result.report, adviceText(result.advice)].filter(Boolean).join("\n\n"),
  );
}

export async function runCommand(request: string, given: unknown): Promise<void> {
  const options = runOptions.parse(given);
  const change = await changeOf(options);
  await carryOut(
    await submitRun({ ...(await submission(options)), request, change, useModel: options.model }),
    options,
  );
}

export async function verifyCommand(given: unknown): Promise<void> {
  const options = verifyOptions.parse(given);
  await carryOut(
    await submitVerify({
      ...(await submission(options)),
      standardId: options.standard,
      section: options.section,
      base: options.base,
    }),
    options,
  );
}
