import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";

/** By its byte order mark, or else its declaration. A stray byte in a test's output spoils no report. */
export function decodeXml(bytes: Buffer): string {
  const start = bytes.toString("latin1", 0, 200);
  const wide = start.startsWith("<\0") ? "utf-16le" : start.startsWith("\0<") ? "utf-16be" : null;
  // A declaration that can be read a byte at a time is not in UTF-16, whatever it says.
  const declared = /^<\?xml[^>]*encoding\s*=\s*["'](?!utf-?16|unicode)([\w.:-]+)/i.exec(start)?.[1];
  return legacyHookDecode(bytes, wide ?? normalizeEncoding(declared ?? "") ?? "utf-8");
}
