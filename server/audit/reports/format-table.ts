import type { Report } from "./report";

export interface Format {
  title: string;
  purpose: string;
  /** The first is the one that a download gets. */
  extensions: [string, ...string[]];
  mediaType: string;
  load: () => Promise<{ write: (report: Report) => string | Uint8Array }>;
}

export const FORMATS = {
  html: {
    title: "HTML",
    purpose: "One page, to read or print",
    extensions: [".html", ".htm"],
    mediaType: "text/html; charset=utf-8",
    load: () => import("./formats/html"),
  },
  markdown: {
    title: "Markdown",
    purpose: "For a pull request",
    extensions: [".md", ".markdown"],
    mediaType: "text/markdown; charset=utf-8",
    load: () => import("./formats/markdown"),
  },
  csv: {
    title: "CSV",
    purpose: "A row for each provision",
    extensions: [".csv"],
    mediaType: "text/csv; charset=utf-8",
    load: () => import("./formats/csv"),
  },
  xlsx: {
    title: "XLSX",
    purpose: "A workbook with a summary",
    extensions: [".xlsx"],
    mediaType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    load: () => import("./formats/xlsx"),
  },
  reqif: {
    title: "ReqIF",
    purpose: "For a requirements tool",
    extensions: [".reqif"],
    mediaType: "application/xml",
    load: () => import("./formats/reqif"),
  },
  junit: {
    title: "JUnit",
    purpose: "For the test view of CI",
    extensions: [".xml"],
    mediaType: "application/xml",
    load: () => import("./formats/junit"),
  },
  sarif: {
    title: "SARIF",
    purpose: "For code scanning",
    extensions: [".sarif", ".sarif.json"],
    mediaType: "application/sarif+json",
    load: () => import("./formats/sarif"),
  },
} satisfies Record<string, Format>;
