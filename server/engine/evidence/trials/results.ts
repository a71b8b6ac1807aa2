import { z } from "zod";
import { counterexampleSchema } from "@/server/projects/config/config";
import { provisionRefSchema } from "@/server/standards/provision-ref";

/** How a check that passes fared on hollowed source. */
export const controlResultSchema = z.object({
  checkId: z.string(),
  /** FAILED is the good one. UNDECIDED: no control could be built, or the check gave no result on it. */
  outcome: z.enum(["FAILED", "SURVIVED", "UNDECIDED", "OFF"]),
  /** Completes "the check …": "fails when every function returns zero". */
  ending: z.string(),
  /** An earlier run found it, on the same source, check and dependencies. */
  reused: z.boolean(),
});
export type ControlResult = z.infer<typeof controlResultSchema>;

export const editSchema = counterexampleSchema.pick({ file: true, find: true, replace: true, note: true });
export type Edit = z.infer<typeof editSchema>;

export function editOf({ file, find, replace, note }: Edit): Edit {
  return { file, find, replace, ...(note && { note }) };
}

export const counterexampleResultSchema = z.object({
  provision: provisionRefSchema,
  /** Its place in `normative_counterexamples`. */
  index: z.number().int(),
  edit: editSchema,
  /** NOT_TRIED: the provision has no check, or one that does not pass or must not run broken code. */
  outcome: z.enum(["CAUGHT", "SURVIVED", "STALE", "BROKEN", "NOT_TRIED"]),
  /** Completes "the counterexample …": "was caught by test_limit". */
  ending: z.string(),
  /** `tests` is empty for a check that goes by its exit code. */
  caughtBy: z.array(z.object({ checkId: z.string(), tests: z.array(z.string()) })),
  /** What the test that caught it said, or why it did not build. */
  message: z.string().optional(),
  /** The edited lines of `edit.file`, and the edit as a unified diff. Null where it could not be made. */
  place: z.object({ line: z.number().int(), endLine: z.number().int(), diff: z.string() }).nullable(),
  reused: z.boolean(),
  /** It was not tried, since the change cannot have affected it. */
  unaffected: z.boolean().optional(),
});
export type CounterexampleResult = z.infer<typeof counterexampleResultSchema>;

/** How many results are to come. */
export const trialCountsSchema = z.object({ controls: z.number().int(), counterexamples: z.number().int() });
export type TrialCounts = z.infer<typeof trialCountsSchema>;

/** "the counterexample in pump.py:7 (lets 126 in) was caught by test_limit" */
export function describeCounterexample({ edit, place, ending }: CounterexampleResult): string {
  return `the counterexample in ${edit.file}${place ? `:${place.line}` : ""}${edit.note ? ` (${edit.note})` : ""} ${ending}`;
}
