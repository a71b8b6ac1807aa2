import { z } from "zod";

/** One go of a coder at the source. */
export const turnSchema = z.object({
  ending: z.enum(["ANSWERED", "OUT_OF_ROUNDS", "STALLED", "FAILED"]),
  /** Why it gave no answer, as a clause. */
  trouble: z.string().nullable(),
  /** The coder's own prose, with no claim marked. */
  answer: z.string(),
  /** All that an external agent printed. */
  output: z.string().optional(),
});
export type Turn = z.infer<typeof turnSchema>;
