import { readFile, stat } from "node:fs/promises";
import { codeOf, InputError, messageOf } from "./errors";

export const MEGABYTE = 1024 * 1024;

function refusal(path: string, role: string): (error: unknown) => never {
  return (error) => {
    const missing = codeOf(error) === "ENOENT";
    throw new InputError(`${role} ${path} ${missing ? "does not exist" : `cannot be read (${messageOf(error)})`}.`);
  };
}

/** Checks a file that the user named. `role` completes the messages: "The patch". */
export async function assertUserFile(path: string, role: string, maxBytes: number): Promise<void> {
  const facts = await stat(path).catch(refusal(path, role));
  if (!facts.isFile() && !facts.isFIFO()) throw new InputError(`${role} ${path} is not a file.`);
  if (facts.size > maxBytes) {
    throw new InputError(`${role} ${path} is larger than the limit of ${Math.round(maxBytes / MEGABYTE)} MB.`);
  }
}

export async function readUserFile(path: string, role: string, maxBytes: number): Promise<Buffer> {
  await assertUserFile(path, role, maxBytes);
  return readFile(path).catch(refusal(path, role));
}
