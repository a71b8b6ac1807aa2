import { z } from "zod";
import { endStateSchema } from "@/server/audit/events";
import { implementationStatusSchema } from "@/server/engine/evidence/evidence";
import { requestClassSchema } from "@/server/engine/packet/packet";
import { tallySchema } from "@/server/engine/verdict/judgement";
import { standardRefSchema } from "@/server/standards/provision-ref";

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
