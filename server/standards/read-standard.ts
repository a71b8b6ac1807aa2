import { InputError } from "@/server/platform/errors";
import type { StandardDocument } from "./document";
import { Edition } from "./edition";
import { extractDocument } from "./extract/extract";
import type { ReadOptions, Reading } from "./formats/blocks";
import { formatOf } from "./formats/registry";
import { MAX_STANDARD_BYTES } from "./limits";

export async function readStandard(
  bytes: Uint8Array,
  fileName: string,
  options: ReadOptions = {},
): Promise<StandardDocument> {
  const format = formatOf(fileName);
  if (bytes.length > MAX_STANDARD_BYTES) {
    throw new InputError(`${fileName} is larger than the limit of ${MAX_STANDARD_BYTES / 2 ** 20} MB for a standard.`);
  }
  const { read } = await format.load();
  const fallbackTitle = fileName.replace(/^.*[\\/]|\.[^.]*$/g, "");

  // Each edition hands its labels on to the next, so that they are the same wherever and whenever a file is read.
  const readFrom = async (edition: Edition, earlier?: StandardDocument, kept?: Reading): Promise<StandardDocument> => {
    const reading = kept ?? (await read(bytes, fileName, { ...options, edition }));
    if (reading.blocks.length === 0) throw new InputError(`${fileName} is empty: it holds no text.`);
    const unchanged = edition.isSuperseded ? undefined : reading;
    const document = extractDocument(reading, {
      format: reading.format ?? format.name,
      fallbackTitle,
      edition,
      earlier,
    });
    return edition.isSuperseded ? readFrom(edition.next(), document, unchanged) : document;
  };
  const document = await readFrom(new Edition());
  if (document.provisions.every((provision) => provision.modality === null)) {
    const [stray] = document.strayKeywords;
    throw new InputError(
      `${fileName} has no normative provisions: no statement carries a label such as "Rule 1-1" or a keyword such as MUST or shall.` +
        (stray ? ` Keywords in code and notes do not count: "${stray.context}".` : ""),
    );
  }
  return document;
}
