import { existsSync } from "node:fs";
import { parse, type ParseError } from "jsonc-parser";
import { z } from "zod";
import { decodeText } from "./decode";
import { InputError } from "./errors";
import { readUserFile } from "./read-file";
import { listSome } from "./words";

function parseJson(source: string, name: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(source, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    throw new InputError(`${name}: the values are nested too deeply.`);
  }
  const [error] = errors;
  if (!error) return value;
  throw new InputError(`${name}, line ${source.slice(0, error.offset).split("\n").length}: not valid JSON.`);
}

/** A JSON file that people edit, so it may have comments. Null if it is absent or empty. */
export async function readSettingsFile<T>(
  { path, name = path, maxBytes }: { path: string; name?: string; maxBytes: number },
  schema: z.ZodType<T>,
): Promise<T | null> {
  if (!existsSync(path)) return null;
  const value = parseJson(decodeText(await readUserFile(path, "The file", maxBytes), name), name);
  if (value === undefined || value === null) return null;
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(
    (issue) => `${z.core.toDotPath(issue.path) || "the file"}: ${issue.message}`,
  );
  throw new InputError(`${name}, ${listSome(problems, 3)}.`);
}
