import { z } from "zod";
import { tallySchema, verdictSchema } from "@/server/engine/verdict/judgement";
import { ROW_STATUSES, type Matrix } from "@/server/projects/matrix/matrix";
import { standardRefSchema } from "@/server/standards/provision-ref";

const TREND_POINTS = 12;

/** The most urgent first. */
export const NEED_KINDS = [
  "VIOLATION",
  "CONFLICT",
  "EXPIRED",
  "FAULT",
  "FAILED_CHANGE",
  "BLOCKED",
  "PROPOSAL",
  "EXPIRING",
  "UNBOUND",
  "STALE",
] as const;

/** Something that waits for a person. */
const needSchema = z.object({
  kind: z.enum(NEED_KINDS),
  /** Of provisions, missions, items or entries. */
  count: z.number(),
  detail: z.string(),
  standardId: z.string().optional(),
  /** The run, provision or mission at which it is dealt with, where that is a single one. */
  target: z.string().optional(),
});
export type Need = z.infer<typeof needSchema>;

const count = z.number();

const standardSummarySchema = standardRefSchema.extend({
  counts: z.record(z.enum([...ROW_STATUSES, "total"]), count),
  strengths: z.object({ CHALLENGED: count, TESTED: count, READ: count, UNCONTROLLED: count }),
  /** How many provisions the source quotes. */
  cited: count,
  trend: z.array(
    z.object({
      runId: z.string(),
      at: z.string(),
      verdict: verdictSchema.nullable(),
      tally: tallySchema,
      current: z.boolean(),
    }),
  ),
});
export type StandardSummary = z.infer<typeof standardSummarySchema>;

const summarySchema = z.object({
  standards: z.array(standardSummarySchema),
  /** The most urgent first. */
  needs: z.array(needSchema),
});
export type Summary = z.infer<typeof summarySchema>;

/** Null for one that was never made, or that another release wrote in another form. It is then made again. */
export function summaryIn(content: string): Summary | null {
  return summarySchema.safeParse(JSON.parse(content)).data ?? null;
}

/** Nothing is counted again, so the totals are the matrix's own. */
export function summaryOfMatrix({ standard, totals, strengths, rows, trend }: Matrix): StandardSummary {
  return {
    id: standard.id,
    revision: standard.revision,
    counts: totals.ALL,
    strengths: strengths.ALL,
    cited: rows.filter(({ citations }) => citations.length > 0).length,
    trend: trend.slice(-TREND_POINTS),
  };
}

/** Below 0 for what needs a person, and lowest for the most urgent. */
export function rankOf(need: Need | undefined): number {
  return need ? NEED_KINDS.indexOf(need.kind) - NEED_KINDS.length : 0;
}
