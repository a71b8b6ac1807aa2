import { z } from "zod";

/** What makes a run a board's review step. */
export const reviewOrderSchema = z.object({
  mission: z.string(),
  /** Null for the merged tree of the whole mission. */
  wp: z.string().nullable(),
  /** Labels or sections, as `onus.json` gives them. */
  provisions: z.array(z.string()),
  /** Those of the mission's other unmerged packages, which this package's lane need not meet. */
  elsewhere: z.array(z.string()),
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
