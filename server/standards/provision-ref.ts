import { z } from "zod";
import { modalitySchema, type Provision } from "./document";

export const standardRefSchema = z.object({ id: z.string(), revision: z.string() });
export type StandardRef = z.infer<typeof standardRefSchema>;

export function isSameStandard(a: StandardRef | undefined, b: StandardRef | undefined): boolean {
  return a?.id === b?.id && a?.revision === b?.revision;
}

export function standardName({ id, revision }: StandardRef): string {
  return `${id} ${revision}`;
}

/** One record of one revision of one standard. */
export const provisionRefSchema = z.object({ standard: standardRefSchema, label: z.string(), instanceId: z.string() });
export type ProvisionRef = z.infer<typeof provisionRefSchema>;

/** A reference with the provision's words, so that a trail reads without the standard. */
export const excerptSchema = provisionRefSchema.extend({
  section: z.string(),
  modality: modalitySchema.nullable(),
  text: z.string(),
  context: z.string().optional(),
});
export type Excerpt = z.infer<typeof excerptSchema>;

export function refTo(
  { id, revision }: StandardRef,
  { label, instanceId }: Omit<ProvisionRef, "standard">,
): ProvisionRef {
  return { standard: { id, revision }, label, instanceId };
}

export function excerptOf(standard: StandardRef, provision: Provision): Excerpt {
  const { section, modality, text, context } = provision;
  return { ...refTo(standard, provision), section, modality, text, ...(context && { context }) };
}

/** Between the headings, lead-ins and sentences of a context. */
export const CONTEXT_SEPARATOR = " › ";

/** A provision's words on one line, for a terminal or a model. The context is set off, since it is no part of them. */
export function wordsInContext({ text, context }: Pick<Provision, "text" | "context">): string {
  return context ? `${text} [Context: ${context}]` : text;
}

/** A project binds one revision of a standard, so the id tells its provisions apart. */
export function refKey(ref: ProvisionRef): string {
  return `${ref.standard.id}\n${ref.instanceId}`;
}
