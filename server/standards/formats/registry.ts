import { InputError } from "@/server/platform/errors";

export type FormatName =
  "markdown" | "pdf" | "text" | "html" | "xml" | "docx" | "csv" | "xlsx" | "reqif" | "asciidoc" | "rst" | "zip";

export interface Format {
  name: FormatName;
  extensions: string[];
  /** It is a requirement list, whose columns may be named. */
  hasColumns?: true;
  /** People write in it, and build other formats from it. */
  isSource?: true;
  hasIncludes?: true;
  /** The edition of the extraction that first read it, if a later one than the first. */
  firstEdition?: number;
}

const WITH_INCLUDES = { isSource: true, hasIncludes: true, firstEdition: 3 } as const;

export const FORMATS: Format[] = [
  { name: "markdown", extensions: [".md", ".markdown"], isSource: true },
  { name: "pdf", extensions: [".pdf"] },
  { name: "text", extensions: [".txt", ".text"] },
  { name: "html", extensions: [".html", ".htm", ".xhtml"] },
  { name: "xml", extensions: [".xml"] },
  { name: "docx", extensions: [".docx"] },
  { name: "csv", extensions: [".csv", ".tsv"], hasColumns: true },
  { name: "xlsx", extensions: [".xlsx", ".xlsm"], hasColumns: true },
  { name: "reqif", extensions: [".reqif", ".reqifz"], hasColumns: true },
  { name: "asciidoc", extensions: [".adoc", ".asciidoc"], ...WITH_INCLUDES },
  { name: "rst", extensions: [".rst", ".rest"], ...WITH_INCLUDES },
  { name: "zip", extensions: [".zip"], firstEdition: 3 },
];

export function findFormat(fileName: string): Format | undefined {
  return FORMATS.find(({ extensions }) => extensions.some((each) => fileName.toLowerCase().endsWith(each)));
}

/** Whether it is a standard of several files. */
export const isBundle = (fileName: string): boolean => findFormat(fileName)?.name === "zip";

export function formatOf(fileName: string): Format {
  const format = findFormat(fileName);
  if (format) return format;
  const old = /\.(?:doc|xls)$/i.exec(fileName)?.[0].toLowerCase();
  if (old) throw new InputError(`${fileName} is in the old binary format of Word or Excel. Save it as ${old}x.`);
  const supported = FORMATS.map(({ name, extensions }) => `${name} (${extensions.join(", ")})`).join(", ");
  throw new InputError(`${fileName} is not in a supported format. Supported: ${supported}.`);
}
