import { z } from "zod";
import type { Task } from "./task";

/** The part of `onus run --json` that is scored. A run without a model may leave out the model's fields. */
export const runSchema = z.object({
  class: z.string(),
  verdict: z.string().nullish(),
  answer: z.string().nullish(),
  sets: z.object({ coverage: z.array(z.string()) }).nullish(),
  constraints: z.array(z.object({ label: z.string(), status: z.string().nullish() })).default([]),
  changedFiles: z.array(z.unknown()),
  applied: z.boolean(),
  repaired: z.boolean().default(false),
  prePass: z.object({ method: z.string(), outcome: z.string(), cited: z.array(z.string()) }).nullish(),
  turns: z.array(z.object({ pass: z.string(), ending: z.string() })).default([]),
  usage: z
    .array(
      z.object({
        pass: z.string(),
        calls: z.number(),
        inputTokens: z.number(),
        outputTokens: z.number(),
        durationMs: z.number(),
      }),
    )
    .default([]),
});
export type Run = z.infer<typeof runSchema>;

export type Outcome =
  | { state: "finished"; run: Run; meetsProvisions: boolean; diff: string }
  | { state: "failed"; error: string }
  | { state: "not finished" };

export interface TaskResult {
  task: Task;
  outcome: Outcome;
  seconds: number;
}
