import { InputError } from "@/server/platform/errors";
import type { Reader } from "./blocks";

export interface Format {
  name: string;
  extensions: string[];
  /** It is a requirement list, whose columns may be named. */
  hasColumns?: true;
  load: () => Promise<{ read: Reader }>;
}

export const FORMATS: Format[] = [
  { name: "markdown", extensions: [".md", ".markdown"], load: () => import("./markdown") },
  { name: "pdf", extensions: [".pdf"], load: () => import("./pdf") },
  { name: "text", extensions: [".txt", ".text"], load: () => import("./plain-text") },
  { name: "html", extensions: [".html", ".htm", ".xhtml"], load: () => import("./html/html") },
  { name: "xml", extensions: [".xml"], load: () => import("./xml") },
  { name: "docx", extensions: [".docx"], load: () => import("./docx/docx") },
  { name: "csv", extensions: [".csv", ".tsv"], hasColumns: true, load: () => import("./lists/csv") },
  { name: "xlsx", extensions: [".xlsx", ".xlsm"], hasColumns: true, load: () => import("./lists/xlsx") },
  { name: "reqif", extensions: [".reqif", ".reqifz"], hasColumns: true, load: () => import("./lists/reqif") },
];

export function formatOf(fileName: string): Format {
  const format = FORMATS.find(({ extensions }) => extensions.some((each) => fileName.toLowerCase().endsWith(each)));
  if (format) return format;
  const old = /\.(?:doc|xls)$/i.exec(fileName)?.[0].toLowerCase();
  if (old) throw new InputError(`${fileName} is in the old binary format of Word or Excel. Save it as ${old}x.`);
  const supported = FORMATS.map(({ name, extensions }) => `${name} (${extensions.join(", ")})`).join(", ");
  throw new InputError(`${fileName} is not in a supported format. Supported: ${supported}.`);
}
