import { z } from "zod";
import { MEGABYTE } from "@/server/platform/read-file";
import { confinedFile } from "@/server/platform/roots";
import { readSettingsFile } from "@/server/platform/settings-file";
import { boundStandardSchema, CORRECTIONS_FILE } from "@/server/projects/config/config";
import type { StandardRef } from "../provision-ref";
import { correctionSchema, type Correction } from "./correction";

const MAX_FILE_BYTES = 16 * MEGABYTE;

const fileSchema = z.strictObject({
  standards: z.array(boundStandardSchema.omit({ path: true }).extend({ corrections: z.array(correctionSchema) })),
});
export type CorrectionsFile = z.infer<typeof fileSchema>;

export async function readCorrectionsFile(projectRoot: string): Promise<CorrectionsFile> {
  const file = { path: confinedFile(projectRoot, CORRECTIONS_FILE), name: CORRECTIONS_FILE, maxBytes: MAX_FILE_BYTES };
  return (await readSettingsFile(file, fileSchema)) ?? { standards: [] };
}

export function isFor(entry: StandardRef, { id, revision }: StandardRef): boolean {
  return entry.id.toLowerCase() === id.toLowerCase() && entry.revision === revision;
}

export function correctionsIn({ standards }: CorrectionsFile, ref: StandardRef): Correction[] {
  return standards.filter((entry) => isFor(entry, ref)).flatMap(({ corrections }) => corrections);
}
