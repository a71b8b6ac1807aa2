import { existsSync } from "node:fs";
import { parse, type ParseError } from "jsonc-parser";
import { z } from "zod";
import { decodeText } from "@/server/base/decode";
import { InputError } from "@/server/base/errors";
import { MEGABYTE, readUserFile } from "@/server/base/read-file";
import { confinedFile } from "@/server/base/roots";
import { correctionSchema, type Correction } from "@/server/standards/corrections/correction";
import { boundStandardSchema, CORRECTIONS_FILE } from "./config";
import type { StandardRef } from "./provision-ref";

const MAX_FILE_BYTES = 16 * MEGABYTE;

const fileSchema = z.strictObject({
  standards: z.array(boundStandardSchema.omit({ path: true }).extend({ corrections: z.array(correctionSchema) })),
});
export type CorrectionsFile = z.infer<typeof fileSchema>;

function parseJson(source: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(source, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    throw new InputError(`${CORRECTIONS_FILE}: the values are nested too deeply.`);
  }
  const [error] = errors;
  if (!error) return value;
  throw new InputError(
    `${CORRECTIONS_FILE}, line ${source.slice(0, error.offset).split("\n").length}: not valid JSON.`,
  );
}

export async function readCorrectionsFile(projectRoot: string): Promise<CorrectionsFile> {
  const path = confinedFile(projectRoot, CORRECTIONS_FILE);
  if (!existsSync(path)) return { standards: [] };
  const value = parseJson(decodeText(await readUserFile(path, "The file", MAX_FILE_BYTES), CORRECTIONS_FILE));
  const parsed = fileSchema.safeParse(value ?? { standards: [] });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new InputError(`${CORRECTIONS_FILE}, ${z.core.toDotPath(issue?.path ?? []) || "the file"}: ${issue?.message}.`);
}

export function isFor(entry: StandardRef, { id, revision }: StandardRef): boolean {
  return entry.id.toLowerCase() === id.toLowerCase() && entry.revision === revision;
}

export function correctionsIn({ standards }: CorrectionsFile, ref: StandardRef): Correction[] {
  return standards.filter((entry) => isFor(entry, ref)).flatMap(({ corrections }) => corrections);
}
