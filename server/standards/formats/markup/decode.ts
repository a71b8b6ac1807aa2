import { TextDecoder, getBOMEncoding } from "@exodus/bytes/encoding.js";
import { decodeText } from "@/server/platform/decode";
import { InputError, orElse } from "@/server/platform/errors";

export function isWindows1252(bytes: Uint8Array): boolean {
  return !getBOMEncoding(bytes) && orElse(() => decodeText(bytes, ""), null) === null;
}

/** UTF-8, UTF-16 with a byte order mark, or else Windows-1252, in which Excel and Notepad save. */
export function decodeStandard(bytes: Uint8Array, fileName: string): string {
  return isWindows1252(bytes) ? new TextDecoder("windows-1252").decode(bytes) : decodeText(bytes, fileName);
}

/** For formats that name their own character set. A byte order mark outranks the name. */
export function decodeDeclared(bytes: Uint8Array, declared: string | undefined, fileName: string): string {
  if (!declared || getBOMEncoding(bytes) || /^utf-?(?:8|16)/i.test(declared)) return decodeText(bytes, fileName);
  try {
    return new TextDecoder(declared, { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${fileName} cannot be read as ${declared}, which it declares. Save it as UTF-8.`);
  }
}
