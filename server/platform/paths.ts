import { lstatSync, type Stats } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { codeOf } from "./errors";

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith("../") && !isAbsolute(route);
}

/** Null where there is nothing. A link is not followed. */
export function factsAt(path: string): Stats | null {
  try {
    return lstatSync(path);
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(codeOf(error))) return null;
    throw error;
  }
}
