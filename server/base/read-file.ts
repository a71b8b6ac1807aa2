import { readFile, stat } from "node:fs/promises";
import { InputError, messageOf } from "./errors";

export const MEGABYTE = 1024 * 1024;

/** Reads a file that the user named. `role` completes the messages: "The patch". */
export async function readUserFile(path: string, role: string, maxBytes: number): Promise<Buffer> {
  const refuse = (error: unknown): never => {
    const missing = error instanceof Error && "code" in error && error.code === "ENOENT";
    throw new InputError(`${role} ${path} ${missing ? "does not exist" : `cannot be read (${messageOf(error)})`}.`);
  };
  const facts = await stat(path).catch(refuse);
  if (!facts.isFile() && !facts.isFIFO()) throw new InputError(`${role} ${path} is not a file.`);
  if (facts.size > maxBytes) {
    throw new InputError(`${role} ${path} is larger than the limit of ${Math.round(maxBytes / MEGABYTE)} MB.`);
  }
  return readFile(path).catch(refuse);
}
