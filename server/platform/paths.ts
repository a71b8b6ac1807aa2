import { lstatSync, type Stats } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { codeOf, orElse } from "./errors";

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith("../") && !isAbsolute(route);
}

export const isAbsence = (error: unknown): boolean => ["ENOENT", "ENOTDIR"].includes(codeOf(error));

/** Null where there is nothing. A link is not followed. */
export function factsAt(path: string): Stats | null {
  try {
    return lstatSync(path);
  } catch (error) {
    if (isAbsence(error)) return null;
    throw error;
  }
}

/** A link counts, wherever it leads. What cannot be looked at does not. */
export const exists = (path: string): boolean => orElse(() => factsAt(path) !== null, false);
