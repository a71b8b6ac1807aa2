import { z } from "zod";

export const predicateKindSchema = z.enum([
  "EXACT_COUNT",
  "VALUE_EQUALS",
  "CONDITIONAL_VALUE",
  "AT_MOST",
  "AT_LEAST",
  "RANGE",
  "ONE_OF",
  "NOT_EQUALS",
]);
export type PredicateKind = z.infer<typeof predicateKindSchema>;

export const sourceLineSchema = z.object({ file: z.string(), line: z.number().int(), code: z.string() });
export type SourceLine = z.infer<typeof sourceLineSchema>;

export const predicateFindingSchema = z.discriminatedUnion("outcome", [
  z.object({
    outcome: z.enum(["SATISFIED", "VIOLATED"]),
    predicate: predicateKindSchema,
    /** Completes "the provision states …": "4", "at most 4096". */
    stated: z.string(),
    /** Completes "the final source gives …". */
    found: z.string(),
    /** The deciding line comes first. */
    lines: z.array(sourceLineSchema).min(1),
  }),
  z.object({
    outcome: z.literal("DECLINED"),
    /** Null when no predicate accounts for the provision's whole statement. */
    predicate: predicateKindSchema.nullable(),
    cause: z.enum(["NO_PREDICATE", "SUBJECT_NOT_FOUND", "UNREADABLE"]),
    /** A lower-case clause with no full stop: "`count` is built by list repetition". */
    reason: z.string(),
    lines: z.array(sourceLineSchema),
  }),
]);
export type PredicateFinding = z.infer<typeof predicateFindingSchema>;
