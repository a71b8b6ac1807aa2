import { InputError } from "@/server/platform/errors";
import { holdHeapFor } from "@/server/platform/heap";
import { stemOf } from "./bundle/paths";
import type { StandardDocument } from "./document";
import { Edition } from "./edition";
import { extractDocument } from "./extract/extract";
import type { ReadOptions, Reading } from "./formats/blocks";
import { checkContent, encodingWarnings } from "./formats/content";
import { READERS } from "./formats/readers";
import { formatOf } from "./formats/registry";
import { checkStandardSize } from "./limits";

export async function readStandard(
  bytes: Uint8Array,
  fileName: string,
  options: ReadOptions = {},
): Promise<StandardDocument> {
  const format = formatOf(fileName);
  checkStandardSize(bytes.length, fileName);
  if (!options.isStored) checkContent(bytes, fileName);
  const { read } = await (format.name === "zip" ? import("./formats/zip") : READERS[format.name]());
  const fallbackTitle = stemOf(fileName);

  // Each edition hands its labels on to the next, so that they are the same wherever and whenever a file is read.
  const readFrom = async (edition: Edition, earlier?: StandardDocument, kept?: Reading): Promise<StandardDocument> => {
    const reading = kept ?? (await read(bytes, fileName, { ...options, edition }));
    if (reading.blocks.length === 0) throw new InputError(`${fileName} is empty: it holds no text.`);
    holdHeapFor(reading.blocks.length);
    const unchanged = edition.isSuperseded ? undefined : reading;
    const document = extractDocument(reading, {
      format: reading.format ?? format.name,
      fallbackTitle,
      edition,
      earlier,
    });
    return edition.isSuperseded ? readFrom(edition.next(), document, unchanged) : document;
  };
  const document = await readFrom(new Edition(format.firstEdition));
  if (document.provisions.every((provision) => provision.modality === null)) {
    const [stray] = document.strayKeywords;
    throw new InputError(
      `${fileName} has no normative provisions: no statement carries a label such as "Rule 1-1" or a keyword such as MUST or shall.` +
        (stray ? ` Keywords in code and notes do not count: "${stray.context}".` : ""),
    );
  }
  return { ...document, warnings: [...encodingWarnings(bytes, fileName), ...document.warnings] };
}
