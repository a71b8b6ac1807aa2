import { z } from "zod";

/** How a run that was made elsewhere came to be here. */
export const importedSchema = z.object({
  by: z.string(),
  at: z.string(),
  /** Of the key that sealed its trail. */
  keyId: z.string(),
  /** Whether the importer gave that key as one to trust. */
  trusted: z.boolean(),
  /** The signature on the whole file, which holds for an export with the same content. */
  end: z.object({ publicKey: z.string(), signature: z.string() }),
});
export type Imported = z.infer<typeof importedSchema>;

/** From a run's stored outcome. */
export function importedIn(outcome: string | null | undefined): Imported | undefined {
  return z.object({ imported: importedSchema.optional() }).parse(JSON.parse(outcome ?? "{}")).imported;
}
