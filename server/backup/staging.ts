import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { codeOf, InputError } from "@/server/platform/errors";

/** A private folder in `parent` for as long as `work` lasts. The system's temporary folder may be small, or in memory. */
export async function withStaging<T>(parent: string, work: (folder: string) => Promise<T>): Promise<T> {
  let folder: string;
  try {
    folder = mkdtempSync(join(parent, ".onus-staging-"));
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw new InputError(`The folder ${parent} cannot be written to (${codeOf(error)}).`);
  }
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.once("exit", remove);
  try {
    return await work(folder);
  } finally {
    process.off("exit", remove);
    remove();
  }
}
