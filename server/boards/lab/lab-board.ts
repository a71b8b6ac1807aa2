import { z } from "zod";
import { LANES, SURFACES } from "../engine/lanes";
import type { WorkPackage } from "../engine/missions";
import type { HistoryRow } from "../engine/reduce";

/** With these two, the longest board is an address of under 7,000 characters. */
export const MAX_PACKAGES = 60;
export const MAX_DEPENDENCIES = 400;
/** The one mission in each of a lab's repositories. */
export const LAB_SLUG = "lab-01KB0ARD";

const ID = /^WP\d{1,6}$/;
/** Stands for a dependency whose name no package can have. */
const UNKNOWN = "UNKNOWN";
const NOT_AN_ID = "A package's id is WP followed by up to six digits.";

const packageSchema = z.object({
  id: z.string().regex(ID, NOT_AN_ID),
  lane: z.enum([...LANES, "genesis"], `A lane is one of ${LANES.join(", ")} and genesis.`),
  dependencies: z.array(z.string().refine((id) => id === UNKNOWN || ID.test(id), NOT_AN_ID)),
  rejected: z.boolean(),
  /** False for a package that is canceled without an operator's reason. */
  ended: z.literal(false).optional(),
});

export const stepSchema = z.string().regex(/^[\w-]{1,40}$/, "A step is one word of up to 40 letters.");

/** All that can change an answer, and nothing else: equal boards share a lab. */
export const labBoardSchema = z.object({
  packages: z
    .array(packageSchema)
    .max(MAX_PACKAGES, `A board holds at most ${MAX_PACKAGES} packages.`)
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, "A package's id is repeated.")
    .refine(
      (all) => all.flatMap(({ dependencies }) => dependencies).length <= MAX_DEPENDENCIES,
      `A board holds at most ${MAX_DEPENDENCIES} dependencies.`,
    ),
  issuedStep: stepSchema.nullable(),
  surface: z.enum(SURFACES, `A surface is one of ${SURFACES.join(", ")}.`),
});
export type LabBoard = z.infer<typeof labBoardSchema>;
export type LabPackage = LabBoard["packages"][number];

export type CheckedBoard = { board: LabBoard; problem: null } | { board: null; problem: string };

export function checkBoard(candidate: unknown): CheckedBoard {
  const { data, error } = labBoardSchema.safeParse(candidate);
  return data ? { board: data, problem: null } : { board: null, problem: error.issues[0]?.message ?? error.message };
}

export function isRejection({ applied, from_lane, to_lane }: HistoryRow): boolean {
  return applied && to_lane === "planned" && ["for_review", "in_review", "approved"].includes(from_lane);
}

type Standing = Pick<WorkPackage, "id" | "lane" | "dependencies" | "ended">;

export function labPackage({ id, lane, dependencies, ended }: Standing, rejected: boolean): LabPackage {
  return {
    id,
    lane,
    dependencies: [...new Set(dependencies.map((each) => (ID.test(each) ? each : UNKNOWN)))],
    rejected,
    ...(lane === "canceled" && !ended && { ended }),
  };
}
