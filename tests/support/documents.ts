import { strToU8, zipSync } from "fflate";
import { Edition } from "@/server/standards/edition";
import { extractDocument } from "@/server/standards/extract/extract";
import { read as readMarkdown } from "@/server/standards/formats/markdown";
import { readStandard } from "@/server/standards/read-standard";

export const readAs = (fileName: string, content: string | Uint8Array, options = {}) =>
  readStandard(typeof content === "string" ? Buffer.from(content) : content, fileName, options);

/** Each provision as "label|section|modality|text". */
export const linesOf = async (fileName: string, content: string | Uint8Array, options = {}) =>
  (await readAs(fileName, content, options)).provisions.map(({ label, section, modality, text }) =>
    [label, section, modality, text].join("|"),
  );

export const zipOf = (files: Record<string, string>) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))));

const relationships = (targets: Record<string, string>) =>
  `<Relationships>${Object.entries(targets)
    .map(([type, target]) => `<Relationship Id="${type}" Type="urn:test/${type}" Target="${target}"/>`)
    .join("")}</Relationships>`;

/** A Word or Excel file. Each part is linked by its name, as both id and type. */
export const officeFile = (main: string, parts: Record<string, string> = {}) =>
  zipOf({
    "_rels/.rels": relationships({ officeDocument: "office/main.xml" }),
    "office/main.xml": main,
    "office/_rels/main.xml.rels": relationships(
      Object.fromEntries(Object.keys(parts).map((name) => [name, `${name}.xml`])),
    ),
    ...Object.fromEntries(Object.entries(parts).map(([name, text]) => [`office/${name}.xml`, text])),
  });

/** Markdown as the first release read it. */
export function firstEditionOf(markdown: string) {
  const options = { edition: new Edition(1), format: "markdown", fallbackTitle: "standard" };
  return extractDocument(readMarkdown(Buffer.from(markdown), "standard.md", options), options);
}
