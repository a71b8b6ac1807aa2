import { z } from "zod";
import { excerptSchema, provisionRefSchema, standardRefSchema } from "@/server/standards/provision-ref";

export const statusSchema = z.enum([
  "SATISFIED",
  "VIOLATED",
  "NOT_DEMONSTRATED",
  "AMBIGUOUS",
  "EVIDENCE_CONFLICT",
  "DEVIATED",
]);
export type Status = z.infer<typeof statusSchema>;

/** What a satisfied provision rests on, strongest first. */
export const strengthSchema = z.enum(["CHALLENGED", "TESTED", "READ", "UNCONTROLLED"]);
export type Strength = z.infer<typeof strengthSchema>;

export const verdictSchema = z.enum([
  "NOT COMPLIANT",
  "EVIDENCE CONFLICT",
  "NORMATIVE AMBIGUITY",
  "COMPLIANCE NOT DEMONSTRATED",
  "VERIFIED + COMPLIANT",
  "COMPLIANT, NO CHANGE MADE",
  "COMPLIANT BUT IMPLEMENTATION UNVERIFIED",
]);
export type Verdict = z.infer<typeof verdictSchema>;

export const nextStepSchema = z.object({
  action: z.enum([
    "DECLARE",
    "BIND_CHECK",
    "BIND_SYMBOL",
    "MEND_CHECK",
    "ADD_COUNTEREXAMPLE",
    "STRENGTHEN_TEST",
    "REVIEW_INPUTS",
    "DISAMBIGUATE",
    "RECONCILE",
    "END_DEVIATION",
  ]),
  text: z.string(),
});
export type NextStep = z.infer<typeof nextStepSchema>;

export const findingSchema = z.object({
  constraintId: z.string(),
  provision: provisionRefSchema,
  /** What the evidence alone says, before applicability and ambiguity are weighed. */
  candidate: statusSchema,
  status: statusSchema,
  /** Null unless it is satisfied. The first rules recorded none. */
  strength: strengthSchema.nullable().optional(),
  /** A clause for each piece of evidence; the deciding ones come first. */
  grounds: z.array(z.string()),
  nextStep: nextStepSchema.nullable(),
});
export type Finding = z.infer<typeof findingSchema>;

/** A requirement that a change has made worse. It is a violation if its status is VIOLATED, and otherwise lost evidence. */
export const regressionSchema = excerptSchema.extend({
  grounds: z.array(z.string()),
  status: statusSchema.default("VIOLATED"),
  /** Set where it shows only with the change's own tests, manifests or rules. */
  tree: z.enum(["PROPOSED", "REBUILT"]).optional(),
});
export type Regression = z.infer<typeof regressionSchema>;

/** Of the SHALL constraints. */
export const tallySchema = z.object({
  required: z.number().int(),
  applicable: z.number().int(),
  satisfied: z.number().int(),
  violated: z.number().int(),
  notDemonstrated: z.number().int(),
  unresolved: z.number().int(),
  conflicts: z.number().int(),
  ambiguous: z.number().int(),
  /** Left out where there is none. */
  deviated: z.number().int().optional(),
});
export type Tally = z.infer<typeof tallySchema>;

/** The verdict on one of several standards. */
export const partVerdictSchema = z.object({
  standard: standardRefSchema,
  setId: z.string(),
  verdict: verdictSchema,
  tally: tallySchema,
});
export type PartVerdict = z.infer<typeof partVerdictSchema>;

export interface Judgement {
  /** The worst of its parts'. */
  verdict: Verdict;
  tally: Tally;
  /** One for each standard, the worst first. */
  parts: PartVerdict[];
  /** One for each constraint, in the same order. */
  findings: Finding[];
}
