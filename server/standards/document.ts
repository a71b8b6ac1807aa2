import { z } from "zod";

// Stored with every standard and copied into audit events: a change of shape needs a migration.

export const modalitySchema = z.enum(["SHALL", "SHOULD", "MAY"]);
export type Modality = z.infer<typeof modalitySchema>;

/** A structure that the document itself records, and that closure follows. */
export const groupSchema = z.object({
  relation: z.enum(["SAME_NORMATIVE_LIST", "SAME_TABLE"]),
  /** Equal for the members of one group, and for nothing else. */
  id: z.string(),
  /** For a reader: "the Rules of section 4.2.1, Header fields". */
  description: z.string(),
});
export type Group = z.infer<typeof groupSchema>;

/** Something that a text names outright. `words` are the text's own. */
export const mentionSchema = z.discriminatedUnion("kind", [
  /** The label may name no provision, or several. */
  z.object({ kind: z.literal("provision"), label: z.string(), words: z.string() }),
  z.object({ kind: z.literal("section"), section: z.string(), words: z.string() }),
  z.object({ kind: z.literal("document"), words: z.string() }),
]);
export type Mention = z.infer<typeof mentionSchema>;

export const provisionSchema = z.object({
  /** As printed, or `<Kind> <section>-<ordinal>`. */
  label: z.string(),
  printedLabel: z.boolean(),
  /** Other names that the document prints for it: "/req/core/http". */
  aliases: z.array(z.string()).optional(),
  /** `<label>@<digest of the normalised text>`; unique within a document. */
  instanceId: z.string(),
  /** What earlier editions of the extraction called the same words. They still find it. */
  formerLabels: z.array(z.string()).optional(),
  formerIds: z.array(z.string()).optional(),
  /** The edition that first gave out the label, if a later one than the first. */
  labelEdition: z.number().int().optional(),
  section: z.string(),
  kind: z.string(),
  ordinal: z.number().int(),
  /** Null for informative text. */
  modality: modalitySchema.nullable(),
  negated: z.boolean(),
  /** Why it has no force although it reads like a provision, and the force that it gets if it is taken back. */
  setAside: z
    .object({ reason: z.string(), modality: modalitySchema, negated: z.boolean(), groups: z.array(groupSchema) })
    .optional(),
  /** The whole statement, without its label. */
  text: z.string(),
  /** What gives the statement its subject, where `text` does not. It is no part of the provision's identity. */
  context: z.string().optional(),
  page: z.number().int().nullable(),
  groups: z.array(groupSchema),
  references: z.array(mentionSchema),
  /** With its conjunction: "when flag X is set". */
  condition: z.string().nullable(),
  /** An exact count only; a bound is a value. */
  count: z.number().nullable(),
  values: z.array(z.string()),
  identifiers: z.array(z.string()),
});
export type Provision = z.infer<typeof provisionSchema>;

/** A stretch of the document for reading, with the provisions that were taken from it. */
export const passageSchema = z.object({
  kind: z.enum(["heading", "paragraph", "item", "row", "code"]),
  text: z.string(),
  /** How deep it lies in lists and definitions, if at all. Compared only with that of other passages. */
  depth: z.number().optional(),
  /** Offsets into `text`. A provision that runs over several passages has a mark in each. */
  marks: z.array(z.object({ instanceId: z.string(), start: z.number().int(), end: z.number().int() })),
});
export type Passage = z.infer<typeof passageSchema>;

export const sectionSchema = z.object({
  /** Unique within a document: "5.5", "A.1". */
  number: z.string(),
  title: z.string(),
  parent: z.string().nullable(),
  passages: z.array(passageSchema),
});
export type Section = z.infer<typeof sectionSchema>;

const looseKeywordSchema = z.object({
  section: z.string(),
  keyword: z.string(),
  context: z.string(),
  formerContexts: z.array(z.string()).optional(),
});
export type LooseKeyword = z.infer<typeof looseKeywordSchema>;

/** `isStray` tells which list it joins if its section is taken back. */
const keywordAsideSchema = looseKeywordSchema.extend({ reason: z.string(), isStray: z.boolean() });
export type KeywordAside = z.infer<typeof keywordAsideSchema>;

export const documentSchema = z.object({
  title: z.string(),
  /** The number that the document prints for itself: "RFC 6455". */
  designation: z.string().optional(),
  format: z.string(),
  /** Both lists are in document order. */
  sections: z.array(sectionSchema),
  provisions: z.array(provisionSchema),
  /** Normative keywords that landed in no provision. */
  strayKeywords: z.array(looseKeywordSchema),
  /** Lower-case "must", "shall" and "may not" outside every provision, where the BCP 14 paragraph denies them force. */
  lowerCaseKeywords: z.array(looseKeywordSchema).optional(),
  /** Keywords that would be in either list, but stand in text that was set aside. */
  keywordsAside: z.array(keywordAsideSchema).optional(),
  warnings: z.array(z.string()),
  /** Labels that an earlier edition gave to words which are no provision now. They are never given again. */
  retiredLabels: z.array(z.string()).optional(),
  /** The last edition that changed its provisions or its keywords, if a later one than the first. */
  changedInEdition: z.number().int().optional(),
});
export type StandardDocument = z.infer<typeof documentSchema>;

/** Every keyword that a correction can settle. */
export function looseKeywordsIn(document: StandardDocument): (LooseKeyword & Partial<KeywordAside>)[] {
  return [...document.strayKeywords, ...(document.lowerCaseKeywords ?? []), ...(document.keywordsAside ?? [])];
}
