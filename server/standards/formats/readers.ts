import type { Reader } from "./blocks";
import type { FormatName } from "./registry";

/** Apart from the registry, which a browser loads too. An archive's reader calls these, so it is not among them. */
export const READERS: Record<Exclude<FormatName, "zip">, () => Promise<{ read: Reader }>> = {
  markdown: () => import("./markdown"),
  pdf: () => import("./pdf"),
  text: () => import("./plain-text"),
  html: () => import("./html/html"),
  xml: () => import("./xml"),
  docx: () => import("./docx/docx"),
  csv: () => import("./lists/csv"),
  xlsx: () => import("./lists/xlsx"),
  reqif: () => import("./lists/reqif"),
  asciidoc: () => import("./asciidoc/asciidoc"),
  rst: () => import("./rst/rst"),
};
