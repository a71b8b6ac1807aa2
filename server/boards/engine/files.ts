import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import * as z from "zod/mini";
import { messageOf, orElse } from "@/server/platform/errors";
import { factsAt, isAbsence } from "@/server/platform/paths";
import { MEGABYTE } from "@/server/platform/read-file";
import { BoardFault, type FaultCode } from "./fault";

const MAX_FILE_MEGABYTES = 64;

function realPlace(path: string): string | null {
  // Null for such as a link to nowhere, through which a write could create a file anywhere.
  return orElse(() => (factsAt(path) ? realpathSync.native(path) : realPlace(dirname(path))), null);
}

/** Resolves a path, which need not exist, and refuses one that `..` or a link leads out of `root`. */
export function inside(root: string, ...parts: string[]): string {
  const path = resolve(root, ...parts);
  if (`${realPlace(path)}${sep}`.startsWith(`${root}${sep}`)) return path;
  throw new BoardFault(
    "PATH_OUTSIDE_REPOSITORY",
    `${relative(root, path)} does not lead to a place inside the repository.`,
  );
}

function reading<T>(root: string, path: string, code: FaultCode, read: (place: string) => T): T | null {
  const place = inside(root, path);
  try {
    return read(place);
  } catch (error) {
    if (isAbsence(error)) return null;
    throw new BoardFault(code, `${relative(root, place)} cannot be read: ${messageOf(error)}.`);
  }
}

/** Null when the file is absent. */
export function readText(root: string, path: string, code: FaultCode): string | null {
  return reading(root, path, code, (place) => {
    const facts = statSync(place);
    if (!facts.isFile()) throw new Error("it is not a file");
    if (facts.size > MAX_FILE_MEGABYTES * MEGABYTE) throw new Error(`it is over the limit of ${MAX_FILE_MEGABYTES} MB`);
    const text = readFileSync(place, "utf8");
    if (text.includes("\0")) throw new Error("it is not UTF-8 text");
    return text.replace(/^\uFEFF/, "");
  });
}

export function readJson<T>(root: string, path: string, schema: z.ZodMiniType<T>, code: FaultCode): T | null {
  const text = readText(root, path, code);
  if (text === null) return null;
  const name = relative(root, resolve(root, path));
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new BoardFault(code, `${name} is not valid JSON: ${messageOf(error)}.`);
  }
  const parsed = z.safeParse(schema, value);
  if (parsed.success) return parsed.data;
  throw new BoardFault(code, `${name} has an invalid ${parsed.error.issues[0]?.path.join(".") || "shape"}.`);
}

/** In code-point order. An absent folder has none. */
export function namesIn(root: string, folder: string): string[] {
  return reading(root, folder, "MISSION_FILE_UNREADABLE", (place) => readdirSync(place).sort()) ?? [];
}

export function isFolder(path: string): boolean {
  return orElse(() => statSync(path).isDirectory(), false);
}
