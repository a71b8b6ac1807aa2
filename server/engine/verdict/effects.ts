import { z } from "zod";
import { provisionRefSchema, refTo } from "@/server/standards/provision-ref";
import { isSatisfied, positionSchema, type Course, type Position } from "./position";

/** What a pull request does to one requirement, worst first. */
export const effectSchema = z.enum(["BROKEN", "EXPIRED", "REDEFINED", "DROPPED", "WAIVED", "GAINED"]);
export type Effect = z.infer<typeof effectSchema>;

export const gateResultSchema = z.enum(["WORSE", "NEEDS_APPROVAL", "PASS"]);
export type GateResult = z.infer<typeof gateResultSchema>;

export const RESULT_OF_EFFECT: Record<Effect, GateResult> = {
  BROKEN: "WORSE",
  EXPIRED: "WORSE",
  REDEFINED: "NEEDS_APPROVAL",
  DROPPED: "NEEDS_APPROVAL",
  WAIVED: "NEEDS_APPROVAL",
  GAINED: "PASS",
};

const onOneTree = positionSchema.nullable();
export const gateChangeSchema = z.object({
  provision: provisionRefSchema,
  effect: effectSchema,
  before: onOneTree,
  judged: onOneTree,
  proposed: onOneTree,
  rebuilt: onOneTree,
});
export type GateChange = z.infer<typeof gateChangeSchema>;

/** Of the requirements that apply once the pull request is merged. */
export const gateTotalsSchema = z.object({
  satisfied: z.number().int(),
  violated: z.number().int(),
  undecided: z.number().int(),
  deviated: z.number().int(),
});
export type GateTotals = z.infer<typeof gateTotalsSchema>;

export const gateDecisionSchema = z.object({
  result: gateResultSchema,
  changes: z.array(gateChangeSchema),
  totals: gateTotalsSchema,
  approvedBy: z.string().nullable(),
  /** The day, in UTC, that deviations were held against. */
  today: z.string(),
});
export type GateDecision = z.infer<typeof gateDecisionSchema>;

/** How far the evidence shows a violation. */
function harmOf(position: Position | null): number {
  return ["EVIDENCE_CONFLICT", "VIOLATED"].indexOf(position?.status ?? "");
}

/** A later last day, or none, asks for more than was granted. */
function isNewlyWaived({ deviation: granted }: Position, proposed: Position): boolean {
  const [was, is] = [granted, proposed.deviation].map((each) => (each ? (each.until ?? "9999-99") : ""));
  return proposed.applicability === "NOT_APPLICABLE" || (is ?? "") > (was ?? "");
}

function effectOfStatuses({ before, judged, proposed, rebuilt }: Course): Effect | null {
  if (!isSatisfied(before)) {
    if (isSatisfied(proposed)) return "GAINED";
    // To strike out a deviation's last day is not to meet it.
    if (before?.deviation?.until && !proposed?.deviation) return "DROPPED";
    if (harmOf(judged) <= harmOf(before)) return proposed ? null : "WAIVED";
    return harmOf(proposed) > harmOf(before) ? "BROKEN" : "REDEFINED";
  }
  if (!isSatisfied(judged)) return isSatisfied(proposed) ? "REDEFINED" : "BROKEN";
  if (!isSatisfied(proposed) && !proposed?.isExposed) return "DROPPED";
  return rebuilt && !isSatisfied(rebuilt) ? "REDEFINED" : null;
}

/** The table of effects. Null: nothing got better or worse. */
export function effectOf(course: Course, today: string): Effect | null {
  const { before, proposed } = course;
  if (proposed?.deviation?.until && proposed.deviation.until < today) return "EXPIRED";
  if (before?.applicability !== "APPLICABLE") return isSatisfied(proposed) ? "GAINED" : null;
  if (proposed && isNewlyWaived(before, proposed)) return "WAIVED";
  const effect = effectOfStatuses(course);
  return (effect === null || effect === "GAINED") && proposed?.weakenings?.length ? "DROPPED" : effect;
}

function totalsOf(courses: readonly Course[]): GateTotals {
  const statuses = courses.flatMap(({ proposed }) => (proposed?.applicability === "APPLICABLE" ? proposed.status : []));
  const [satisfied = 0, violated = 0, deviated = 0] = ["SATISFIED", "VIOLATED", "DEVIATED"].map(
    (wanted) => statuses.filter((status) => status === wanted).length,
  );
  return { satisfied, violated, deviated, undecided: statuses.length - satisfied - violated - deviated };
}

/** An approval lifts what needs one, and never what is worse. */
export function decideGate(courses: readonly Course[], today: string, approvedBy: string | null): GateDecision {
  const changes = courses
    .flatMap((course): GateChange | [] => {
      const [effect, position] = [effectOf(course, today), course.judged ?? course.proposed];
      return effect && position ? { provision: refTo(position.standard, position), effect, ...course } : [];
    })
    .sort((a, b) => effectSchema.options.indexOf(a.effect) - effectSchema.options.indexOf(b.effect));
  const worst = changes[0] ? RESULT_OF_EFFECT[changes[0].effect] : "PASS";
  const result = worst === "NEEDS_APPROVAL" && approvedBy !== null ? "PASS" : worst;
  return { result, changes, totals: totalsOf(courses), approvedBy, today };
}
