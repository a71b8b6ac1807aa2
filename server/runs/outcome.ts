import { z } from "zod";
import { endStateSchema } from "@/server/audit/events";
import { implementationStatusSchema } from "@/server/evidence/evidence";
import { requestClassSchema } from "@/server/packet/packet";
import { standardRefSchema } from "@/server/projects/provision-ref";
import { tallySchema } from "@/server/verdict/judgement";

export const runStateSchema = z.enum(["QUEUED", "RUNNING", ...endStateSchema.options]);
export type RunState = z.infer<typeof runStateSchema>;

/** A finished run in brief, for lists, and what its verdict was judged on. */
export const outcomeSchema = z.object({
  class: requestClassSchema,
  standard: standardRefSchema.nullable(),
  implementation: implementationStatusSchema.nullable(),
  tally: tallySchema.nullable(),
  regressions: z.number().int(),
  changedFiles: z.number().int(),
  judged: z.object({ base: z.string(), final: z.string(), configDigest: z.string() }).nullable(),
});
export type Outcome = z.infer<typeof outcomeSchema>;
