import { z } from "zod";

/** What makes a run a board's review step. */
export const reviewOrderSchema = z.object({
  mission: z.string(),
  /** Null for the merged tree of the whole mission. */
  wp: z.string().nullable(),
  /** Labels or sections, as `onus.json` gives them. */
  provisions: z.array(z.string()),
  /** Those of other packages that are unfinished in the same tree, for which this one does not answer. */
  elsewhere: z.array(z.string()),
  /** The commit at which the work began. Without it, regressions are counted from the primary checkout. */
  since: z.string().optional(),
  /** The row that had set the package's lane when the review began. */
  lastEventId: z.string().nullable(),
  /** Of the trees that were judged, to tell when one has moved on. */
  sourceDigest: z.string(),
  actor: z.string(),
});
export type ReviewOrder = z.infer<typeof reviewOrderSchema>;

export const reviewEffectSchema = z.enum(["APPROVED", "RETURNED", "NONE"]);
export type ReviewEffect = z.infer<typeof reviewEffectSchema>;

export const boardMoveSchema = z.object({
  eventId: z.string(),
  wp: z.string(),
  before: z.string(),
  after: z.string(),
  forced: z.boolean(),
  reason: z.string().nullable(),
});
export type BoardMove = z.infer<typeof boardMoveSchema>;
