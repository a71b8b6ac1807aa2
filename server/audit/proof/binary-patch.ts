import { inflateSync } from "node:zlib";
import { MEGABYTE } from "@/server/platform/read-file";

const MAX_CONTENT_BYTES = 256 * MEGABYTE;
const BASE_85 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
const DIGITS = Uint8Array.from({ length: 128 }, (_, code) => BASE_85.indexOf(String.fromCharCode(code)));

/** A letter gives the line's number of bytes, from A for 1 to z for 52. Five digits then stand for four bytes. */
function decodeLine(line: string): Buffer {
  const bytes = Buffer.alloc(((line.length - 1) / 5) * 4);
  for (let at = 1; at < line.length; at += 5) {
    let word = 0;
    for (let digit = at; digit < at + 5; digit++) word = word * 85 + (DIGITS[line.charCodeAt(digit)] ?? NaN);
    bytes.writeUInt32BE(word, ((at - 1) / 5) * 4);
  }
  return bytes.subarray(0, BASE_85.indexOf(line.charAt(0)) - 9);
}

/** The bytes that a delta spells out, with a line break wherever it copies from the other version. */
function insertedBy(delta: Buffer): Buffer {
  const pieces: Buffer[] = [];
  let at = 0;
  // It opens with two sizes, of seven bits a byte.
  for (let sizes = 0; sizes < 2;) if (delta.readUInt8(at++) < 0x80) sizes++;
  while (at < delta.length) {
    const command = delta.readUInt8(at++);
    const isCopy = command >= 0x80;
    pieces.push(isCopy ? Buffer.from("\n") : delta.subarray(at, at + command));
    // Each low bit of a copy announces one byte of its offset or size.
    at += isCopy ? (command & 0x7f).toString(2).replaceAll("0", "").length : command;
  }
  return Buffer.concat(pieces);
}

/** What a "GIT binary patch" gives away of the new file and of the old. Null where it cannot be read. */
export function binaryPatchContents(patch: string): Buffer[] | null {
  const blocks = patch.slice(patch.indexOf("\n")).trim().split("\n\n");
  try {
    return blocks.map((block) => {
      const [kind = "", ...lines] = block.split("\n");
      const bytes = inflateSync(Buffer.concat(lines.map(decodeLine)), { maxOutputLength: MAX_CONTENT_BYTES });
      return kind.startsWith("delta ") ? insertedBy(bytes) : bytes;
    });
  } catch {
    return null;
  }
}
