import { z } from "zod";
import { deviationTermsSchema } from "@/server/projects/config/config";
import { modalitySchema, provisionSchema } from "@/server/standards/document";
import {
  excerptSchema,
  provisionRefSchema,
  standardRefSchema,
  type ProvisionRef,
} from "@/server/standards/provision-ref";

export const requestClassSchema = z.enum(["MIXED", "NORMATIVE", "IMPLEMENTATION", "GENERAL"]);
export type RequestClass = z.infer<typeof requestClassSchema>;

export const citationSchema = z.object({
  provision: excerptSchema,
  by: z.enum(["REQUEST", "PROJECT", "MODEL"]),
  via: z.enum(["LABEL", "SECTION", "QUOTATION", "SOURCE_ID", "BINDING"]),
  words: z.string(),
  /** The words fit more than one record. */
  ambiguous: z.boolean(),
});
export type Citation = z.infer<typeof citationSchema>;

/** A reason why coverage is INCOMPLETE. */
export const gapSchema = z.object({
  cause: z.enum([
    "CITED_NOTHING",
    "WITHHELD",
    "NOT_COMPLETED",
    "UNKNOWN_NAME",
    "GROUP_TOO_LARGE",
    "TOO_MANY_ADDITIONS",
    "DANGLING_REFERENCE",
    "UNEXTRACTED_KEYWORD",
    "UNFIT_CORRECTION",
  ]),
  reason: z.string(),
  nextStep: z.string(),
  /** Where in an extraction report it is settled. */
  settleAt: z.object({ standard: standardRefSchema, section: z.string() }).optional(),
  /** The cited provision at which closure stopped, and what lay beyond. */
  from: provisionRefSchema.optional(),
  beyond: z.object({ description: z.string(), size: z.number().int(), limit: z.number().int().nullable() }).optional(),
});
export type Gap = z.infer<typeof gapSchema>;

export const prePassSchema = z.object({
  method: z.enum(["LOOKUP", "PROJECT", "MODEL"]),
  outcome: z.enum(["ANSWERED", "WITHHELD", "NOT_COMPLETED"]),
  retrieved: z.array(excerptSchema),
  citations: z.array(citationSchema),
  /** The sections that the request names, with their subsections. */
  sections: z.array(z.string()),
  /** What the request leaves out, and nothing brings back. */
  excepted: z.array(provisionRefSchema).optional(),
  gaps: z.array(gapSchema),
});
export type PrePass = z.infer<typeof prePassSchema>;

/** A reason to withhold a model's answer. */
export const objectionSchema = z.object({
  guard: z.enum(["UNKNOWN_CITATION", "AMBIGUOUS_LABEL", "MISQUOTED", "STRONGER_FORCE", "UNSUPPORTED_DETAIL"]),
  reason: z.string(),
});
export type Objection = z.infer<typeof objectionSchema>;

/** What a model made of the pre-pass. Its citations count only when it ANSWERED. */
export const modelAnswerSchema = z.object({
  outcome: prePassSchema.shape.outcome,
  text: z.string().nullable(),
  citations: z.array(citationSchema),
  objections: z.array(objectionSchema),
  /** Why it did not complete. */
  failure: z.string().nullable(),
});
export type ModelAnswer = z.infer<typeof modelAnswerSchema>;

export const relationSchema = z.enum(["SAME_NORMATIVE_LIST", "SAME_TABLE", "EXPLICIT_REFERENCE"]);
export type Relation = z.infer<typeof relationSchema>;

export const additionSchema = z.object({
  provision: excerptSchema,
  relation: relationSchema,
  from: provisionRefSchema,
  /** The structure that it was reached through. */
  through: z.string(),
  ambiguous: z.boolean(),
});
export type Addition = z.infer<typeof additionSchema>;

/** A reference that adds nothing: to a section, another document, or informative text. */
export const contextSchema = z.object({ from: provisionRefSchema, words: z.string() });
export type Context = z.infer<typeof contextSchema>;

export const applicabilitySchema = z.enum(["APPLICABLE", "NOT_APPLICABLE", "UNRESOLVED"]);
export type Applicability = z.infer<typeof applicabilitySchema>;

export const decisionSchema = z.object({
  provision: provisionRefSchema,
  applicability: applicabilitySchema,
  basis: z.enum(["DECLARATION", "CONTRADICTORY_DECLARATIONS", "CHECK", "REQUEST", "NONE"]),
  reason: z.string(),
});
export type Decision = z.infer<typeof decisionSchema>;

export const constraintSchema = provisionRefSchema.extend({
  id: z.string(),
  key: z.object({ section: z.string(), kind: z.string(), ordinal: z.number().int() }),
  modality: modalitySchema,
  ...provisionSchema.pick({ negated: true, text: true, condition: true, count: true, values: true, identifiers: true })
    .shape,
  context: excerptSchema.shape.context,
  implication: z.string(),
  applicability: applicabilitySchema.exclude(["NOT_APPLICABLE"]),
  /** Null for a cited provision. */
  relation: relationSchema.nullable(),
  ambiguous: z.boolean(),
  deviation: deviationTermsSchema.optional(),
});
export type Constraint = z.infer<typeof constraintSchema>;

export const coverageSchema = z.object({
  complete: z.boolean(),
  reason: z.string().nullable(),
  cited: z.number().int(),
  added: z.number().int(),
  excluded: z.number().int(),
  gaps: z.array(gapSchema),
});
export type Coverage = z.infer<typeof coverageSchema>;

/** The NormativeConstraintSet, with the coverage behind it. */
export const constraintSetSchema = z.object({
  setId: z.string(),
  standard: standardRefSchema,
  constraints: z.array(constraintSchema),
  coverage: coverageSchema,
  /** Set where it holds the packets of several standards. `standard` is then the first. */
  parts: z.array(z.object({ setId: z.string(), standard: standardRefSchema, coverage: coverageSchema })).optional(),
});
export type ConstraintSet = z.infer<typeof constraintSetSchema>;

/** The set of each standard. */
export function partsOf(set: ConstraintSet): ConstraintSet[] {
  const own = (id: string): Constraint[] => set.constraints.filter(({ standard }) => standard.id === id);
  return set.parts?.map((part) => ({ ...part, constraints: own(part.standard.id) })) ?? [set];
}

export interface Packet {
  additions: Addition[];
  context: Context[];
  /** One for each member of the coverage set, in document order. */
  decisions: Decision[];
  /** Those that were named, or that hold a constraint, by the id of their standard. */
  sections: Map<string, string[]>;
  /** What the request leaves out. */
  excepted: ProvisionRef[];
  set: ConstraintSet;
}
