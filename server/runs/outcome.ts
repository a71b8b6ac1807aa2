import { z } from "zod";
import { endStateSchema } from "@/server/audit/events";
import { importedSchema } from "@/server/audit/imported";
import { implementationStatusSchema } from "@/server/engine/evidence/evidence";
import { judgedOnSchema } from "@/server/engine/freshness";
import { requestClassSchema } from "@/server/engine/packet/packet";
import { gateResultSchema, gateTotalsSchema } from "@/server/engine/verdict/effects";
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
  /** Those of the regressions that are no violation. */
  lostEvidence: z.number().int().default(0),
  gate: z.object({ result: gateResultSchema, changes: z.number().int(), totals: gateTotalsSchema }).optional(),
  changedFiles: z.number().int(),
  imported: importedSchema.optional(),
  judged: judgedOnSchema
    .omit({ before: true })
    .extend({ base: z.string() })
    // The stored key is older than the gate, whose word `base` has become.
    .transform(({ base, ...judged }) => ({ before: base, ...judged }))
    .nullable(),
});
export type Outcome = z.output<typeof outcomeSchema>;
export type StoredOutcome = z.input<typeof outcomeSchema>;
