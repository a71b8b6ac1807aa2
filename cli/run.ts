import { basename } from "node:path";
import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { InputError } from "@/server/base/errors";
import { readUserFile } from "@/server/base/read-file";
import { listSome } from "@/server/base/words";
import { applyRun } from "@/server/runs/act-on-run";
import { executeRun, THIS_PROCESS } from "@/server/runs/execute";
import { sweepAbandonedRuns } from "@/server/runs/queue";
import { runDetail } from "@/server/runs/read-runs";
import { exitCodeOf, resultOf } from "@/server/runs/result";
import { submitRun, submitVerify, type Change, type Submission } from "@/server/runs/submit";
import { MAX_PATCH_BYTES } from "@/server/workspace/patch";
import { inform, print } from "./output";
import { stopOnSignal } from "./signals";

const commonOptions = z.object({ json: z.boolean().optional(), project: z.string(), apply: z.boolean().optional() });
const runOptions = commonOptions.extend({
  patch: z.string().optional(),
  ref: z.string().optional(),
  change: z.boolean(),
});
const verifyOptions = commonOptions.extend({ section: z.string().optional(), standard: z.string().optional() });
type CommonOptions = z.infer<typeof commonOptions>;

async function changeOf({ patch, ref, change }: z.infer<typeof runOptions>): Promise<Change> {
  if ([patch !== undefined, ref !== undefined, !change].filter(Boolean).length !== 1) {
    throw new InputError("Say where the change comes from, with one of --patch FILE, --ref REF and --no-change.");
  }
  if (patch !== undefined)
    return { kind: "patch", name: basename(patch), bytes: await readUserFile(patch, "The patch", MAX_PATCH_BYTES) };
  return ref === undefined ? { kind: "none" } : { kind: "ref", ref };
}

/** The command runs it in its own process, so the project's commands see the caller's environment. */
function submission({ project }: CommonOptions): Submission {
  return { folder: project, actor: localActor(), owner: THIS_PROCESS };
}

async function carryOut(id: string, options: CommonOptions): Promise<void> {
  if (process.stderr.isTTY) inform(`Run ${id} has started.`);
  await executeRun(id, stopOnSignal("CANCELLED"));
  await sweepAbandonedRuns();
  const detail = await runDetail(id);
  const { closing } = detail.record;
  if (closing?.state === "FAILED")
    throw new (closing.badInput ? InputError : Error)(closing.error ?? "The run failed.");

  const result = resultOf(detail);
  if (options.json) for (const warning of result.warnings) inform(`warning: ${warning}`);
  process.exitCode = exitCodeOf(result);
  if (options.apply && result.state === "FINISHED" && result.changedFiles.length > 0) {
    try {
      inform(`Applied to ${listSome(await applyRun(id, localActor()))}.`);
      result.applied = true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // The verdict stands, and is still printed.
      inform(`onus: ${error.message}`);
      process.exitCode = 2;
    }
  }
  print(options, result, () => [result.answer, result.report].filter(Boolean).join("\n\n"));
}

export async function runCommand(request: string, given: unknown): Promise<void> {
  const options = runOptions.parse(given);
  await carryOut(await submitRun({ ...submission(options), request, change: await changeOf(options) }), options);
}

export async function verifyCommand(given: unknown): Promise<void> {
  const options = verifyOptions.parse(given);
  await carryOut(
    await submitVerify({ ...submission(options), standardId: options.standard, section: options.section }),
    options,
  );
}
