import { z } from "zod";
import { provisionRefSchema } from "@/server/standards/provision-ref";

/** No word of this is a status, so the verdict's types cannot accept one. */
export const viewSchema = z.enum(["LOOKS_MET", "LOOKS_UNMET", "POSSIBLY_NOT_APPLICABLE", "CANNOT_TELL"]);
export type View = z.infer<typeof viewSchema>;

export const VIEWS: Record<View, string> = {
  LOOKS_MET: "looks met",
  LOOKS_UNMET: "looks unmet",
  POSSIBLY_NOT_APPLICABLE: "possibly does not apply",
  CANNOT_TELL: "cannot be told from the source",
};

export const adviceSchema = z.object({
  constraintId: z.string(),
  provision: provisionRefSchema,
  view: viewSchema,
  reason: z.string(),
  /** Only one that the file really holds. */
  quotation: z.object({ file: z.string(), line: z.number().int(), text: z.string() }).nullable(),
  quotationDropped: z.boolean(),
});
export type Advice = z.infer<typeof adviceSchema>;

export const postCheckSchema = z.object({
  /** The files that the model was shown. */
  files: z.array(z.string()),
  advice: z.array(adviceSchema),
  /** Why it gave none. */
  failure: z.string().nullable(),
});
export type PostCheck = z.infer<typeof postCheckSchema>;
