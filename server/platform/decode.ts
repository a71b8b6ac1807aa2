import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "./errors";

export function decodeText(bytes: Uint8Array, fileName: string): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${fileName} is not UTF-8 text. Save it as UTF-8 and try again.`);
  }
}
