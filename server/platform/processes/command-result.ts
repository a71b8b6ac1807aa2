import { z } from "zod";

export const commandResultSchema = z.object({
  command: z.string(),
  /** ERROR: it could not start, was not found, or was stopped. That says nothing of the source. */
  outcome: z.enum(["PASSED", "FAILED", "ERROR"]),
  /** Completes "the command …": "exited with 1". */
  ending: z.string(),
  exitCode: z.number().int().nullable(),
  output: z.string(),
  durationMs: z.number(),
  sandboxed: z.boolean(),
});
export type CommandResult = z.infer<typeof commandResultSchema>;
