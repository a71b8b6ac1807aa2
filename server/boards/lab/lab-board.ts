import { z } from "zod";
import { LANES, SURFACES } from "../engine/lanes";
import type { WorkPackage } from "../engine/missions";

export const MAX_PACKAGES = 60;
/** The one mission in each of a lab's repositories. */
export const LAB_SLUG = "lab-01KB0ARD";

const MAX_TITLE = 200;

const packageSchema = z.object({
  id: z.string().regex(/^WP\d{1,6}$/, "must be WP followed by digits"),
  title: z.string().max(MAX_TITLE),
  lane: z.enum([...LANES, "genesis"]),
  dependencies: z.array(z.string().max(40)).max(MAX_PACKAGES),
  rejected: z.boolean(),
  /** False for a package that is canceled without an operator's reason. */
  ended: z.boolean().optional(),
});

export const labBoardSchema = z.object({
  packages: z
    .array(packageSchema)
    .min(1, "must hold a work package")
    .max(MAX_PACKAGES, `must number at most ${MAX_PACKAGES}`)
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, "must not repeat an id"),
  issuedStep: z.string().min(1).max(40).nullable(),
  surface: z.enum(SURFACES),
});
export type LabBoard = z.infer<typeof labBoardSchema>;
export type LabPackage = LabBoard["packages"][number];

const HANDED_OVER = ["for_review", "in_review", "approved"];

export function labPackage({ id, title, lane, dependencies, ended, history }: WorkPackage): LabPackage {
  return {
    id,
    title: title.slice(0, MAX_TITLE).toWellFormed(),
    lane,
    dependencies,
    rejected: history.some((row) => row.applied && row.to_lane === "planned" && HANDED_OVER.includes(row.from_lane)),
    ...(lane === "canceled" && !ended && { ended }),
  };
}
