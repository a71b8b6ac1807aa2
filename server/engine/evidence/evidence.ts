import { z } from "zod";
import { commandResultSchema, type CommandResult } from "@/server/platform/processes/command-result";
import { provisionRefSchema } from "@/server/standards/provision-ref";
import { predicateFindingSchema } from "./predicates/finding";
import type { ControlResult, CounterexampleResult } from "./trials/results";

export const predicateResultSchema = z.object({ provision: provisionRefSchema, finding: predicateFindingSchema });
export type PredicateResult = z.infer<typeof predicateResultSchema>;

export const checkResultSchema = z.object({
  checkId: z.string(),
  command: z.string(),
  provisions: z.array(provisionRefSchema),
  outcome: z.enum(["PASSED", "FAILED", "ERROR", "NOT_RUN"]),
  /** Completes "the check …": "exited with 1". */
  ending: z.string(),
  /** Whether a failure is a violation. */
  decisive: z.boolean(),
  /** Why the outcome counts for nothing, whatever it is. */
  disqualified: z.enum(["INPUTS_CHANGED", "ALTERED_SOURCE"]).nullable(),
  /** The files whose edits a person would have to accept for it to count. */
  awaitsReview: z.array(z.string()).optional(),
  /** What its named tests said as they failed, cut short. */
  message: z.string().optional(),
  /** Null when the command did not run. Of the checks that share it, only the first stores the output. */
  run: commandResultSchema.nullable(),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

/** Gives each check the output that is stored with the first to share its command. */
export function withSharedOutput(checks: readonly CheckResult[]): CheckResult[] {
  const runs = new Map<string, CommandResult>();
  return checks.map((check) => {
    if (!check.run) return check;
    const key = `${check.run.durationMs} ${check.command}`;
    if (check.run.output !== "") runs.set(key, check.run);
    return { ...check, run: runs.get(key) ?? check.run };
  });
}

export const implementationStatusSchema = z.enum(["NO_CHANGE", "VERIFIED", "UNVERIFIED"]);
export type ImplementationStatus = z.infer<typeof implementationStatusSchema>;

export const implementationSchema = z.object({
  status: implementationStatusSchema,
  reason: z.string(),
  /** Test files that the change itself touched. */
  touchedTests: z.array(z.string()),
});
export type Implementation = z.infer<typeof implementationSchema>;

export const projectCommandSchema = commandResultSchema.extend({
  purpose: z.enum(["build", "test"]),
  /** Found by probing, and not declared in `onus.json`. */
  probed: z.boolean(),
  /** Source files that the command rewrote. */
  altered: z.array(z.string()),
});
export type ProjectCommand = z.infer<typeof projectCommandSchema>;

/** All that is known of one epoch's source. */
export interface Evidence {
  predicates: PredicateResult[];
  checks: CheckResult[];
  controls: ControlResult[];
  counterexamples: CounterexampleResult[];
  implementation: Implementation;
}

export interface GatheredEvidence extends Omit<Evidence, "implementation"> {
  commands: ProjectCommand[];
}
