import { z } from "zod";
import { modalitySchema, type Provision } from "./document";

export const standardRefSchema = z.object({ id: z.string(), revision: z.string() });
export type StandardRef = z.infer<typeof standardRefSchema>;

/** One record of one revision of one standard. */
export const provisionRefSchema = z.object({ standard: standardRefSchema, label: z.string(), instanceId: z.string() });
export type ProvisionRef = z.infer<typeof provisionRefSchema>;

/** A reference with the provision's words, so that a trail reads without the standard. */
export const excerptSchema = provisionRefSchema.extend({
  section: z.string(),
  modality: modalitySchema.nullable(),
  text: z.string(),
});
export type Excerpt = z.infer<typeof excerptSchema>;

export function refTo(
  { id, revision }: StandardRef,
  { label, instanceId }: Omit<ProvisionRef, "standard">,
): ProvisionRef {
  return { standard: { id, revision }, label, instanceId };
}

export function excerptOf(standard: StandardRef, provision: Provision): Excerpt {
  const { section, modality, text } = provision;
  return { ...refTo(standard, provision), section, modality, text };
}

/** A project binds one revision of a standard, so the id tells its provisions apart. */
export function refKey(ref: ProvisionRef): string {
  return `${ref.standard.id}\n${ref.instanceId}`;
}
