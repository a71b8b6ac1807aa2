import { InputError } from "@/server/platform/errors";

export const MAX_STANDARD_BYTES = 200 * 1024 * 1024;

/** Levels of lists, quotations or inline markup inside one another. */
export const MAX_NESTING = 32;

/** In a standard's folder or archive, and among its includes. */
export const MAX_STANDARD_FILES = 20_000;

export function checkStandardSize(bytes: number, name: string): void {
  if (bytes > MAX_STANDARD_BYTES)
    throw new InputError(`${name} is larger than the limit of ${MAX_STANDARD_BYTES / 2 ** 20} MB for a standard.`);
}
