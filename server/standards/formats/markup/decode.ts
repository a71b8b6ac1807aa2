import { TextDecoder, getBOMEncoding } from "@exodus/bytes/encoding.js";
import { decodeText } from "@/server/platform/decode";
import { InputError } from "@/server/platform/errors";

/** For formats that name their own character set. A byte order mark outranks the name. */
export function decodeDeclared(bytes: Uint8Array, declared: string | undefined, fileName: string): string {
  if (!declared || getBOMEncoding(bytes) || /^utf-?(?:8|16)/i.test(declared)) return decodeText(bytes, fileName);
  try {
    return new TextDecoder(declared, { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${fileName} cannot be read as ${declared}, which it declares. Save it as UTF-8.`);
  }
}
