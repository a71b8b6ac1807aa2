import { crc32 } from "node:zlib";
import yauzl, { type Entry } from "yauzl";
import { InputError, messageOf } from "@/server/platform/errors";
import { MAX_STANDARD_BYTES, MAX_STANDARD_FILES } from "@/server/standards/limits";

const OLD_OFFICE_SIGNATURE = "d0cf11e0a1b11ae1";

/** The wanted members of a zip archive, by name. Sizes are counted as they expand, whatever the archive declares. */
export async function unzip(bytes: Uint8Array, fileName: string, wanted: RegExp): Promise<Map<string, Buffer>> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  checkSignature(buffer, fileName);
  const members = new Map<string, Buffer>();
  let expanded = 0;
  const checkSize = (size: number): void => {
    if (size > MAX_STANDARD_BYTES)
      throw new InputError(`${fileName} expands to more than the limit of ${MAX_STANDARD_BYTES / 2 ** 20} MB.`);
  };
  try {
    const zip = await yauzl.fromBufferPromise(buffer, { validateEntrySizes: false });
    if (zip.entryCount > MAX_STANDARD_FILES)
      throw new InputError(`${fileName} holds more than the limit of ${MAX_STANDARD_FILES} files.`);
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) if (wanted.test(entry.fileName)) entries.push(entry);
    for (const entry of entries) {
      if (entry.isEncrypted()) throw encrypted(fileName);
      checkSize(expanded + entry.uncompressedSize);
      const chunks: Buffer[] = [];
      for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
        checkSize((expanded += chunk.length));
        chunks.push(chunk);
      }
      const content = Buffer.concat(chunks);
      if (crc32(content) !== entry.crc32) throw new Error(`${entry.fileName} fails its checksum`);
      members.set(entry.fileName, content);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${fileName} is truncated or damaged: ${messageOf(error).split(". ")[0]}.`);
  }
  return members;
}

function checkSignature(buffer: Buffer, fileName: string): void {
  if (buffer.length === 0) throw new InputError(`${fileName} is empty: it holds no text.`);
  if (buffer.toString("hex", 0, 8) === OLD_OFFICE_SIGNATURE) {
    if (buffer.includes("EncryptedPackage", 0, "utf16le")) throw encrypted(fileName);
    throw new InputError(`${fileName} is in the old binary format of Word or Excel. Save it as .docx or .xlsx.`);
  }
  if (buffer.toString("latin1", 0, 2) !== "PK")
    throw new InputError(`${fileName} is not what its name says: a file of this kind is a zip archive, and it is not.`);
}

function encrypted(fileName: string): InputError {
  return new InputError(`${fileName} is encrypted. Save a copy without the password.`);
}
