import type * as Pdfjs from "pdfjs-dist/legacy/build/pdf.mjs";

/**
 * On Node 20, pdfjs replaces these built-ins for the whole process with slow versions, for features that it never
 * uses. Its JSON.stringify alone takes a gigabyte for a long document.
 */
export async function importPdfjs(): Promise<typeof Pdfjs> {
  const [{ stringify, parse }, { push }] = [JSON, Array.prototype];
  try {
    // Loaded first, the worker is found by pdfjs, which would otherwise load it later.
    await import("pdfjs-dist/legacy/build/pdf.worker.mjs");
    return await import("pdfjs-dist/legacy/build/pdf.mjs");
  } finally {
    Object.assign(JSON, { stringify, parse });
    Array.prototype.push = push;
  }
}
