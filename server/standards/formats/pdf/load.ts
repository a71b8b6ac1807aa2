import { dirname } from "node:path";
import type { PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { z } from "zod";
import { InputError } from "@/server/platform/errors";
import { packagePath } from "@/server/platform/folders";
import type { ReadOptions } from "@/server/standards/formats/blocks";
import { addTo, squeeze } from "@/server/standards/text";
import { type Page, type Run, linesOf } from "./lines";
import { importPdfjs } from "./pdfjs";

const { Util, VerbosityLevel, getDocument } = await importPdfjs();

type Matrix = [number, number, number, number, number, number];

const PAGES_BETWEEN_CLEANUPS = 200;
const FILE_NAME_AS_TITLE = /\.\w{2,4}$|^(?:untitled|about:blank|microsoft word)/i;
const infoSchema = z.object({ Title: z.string().catch("") });

export async function loadPages(
  bytes: Uint8Array,
  fileName: string,
  { onProgress }: ReadOptions,
): Promise<{ title: string; pages: Page[] }> {
  checkWhole(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), fileName);
  const task = getDocument({
    // A copy, since pdfjs takes the buffer away from its caller.
    data: new Uint8Array(bytes),
    verbosity: VerbosityLevel.ERRORS,
    isEvalSupported: false,
    cMapUrl: characterMaps(),
  });
  const refuse = (error: Error): never => {
    throw new InputError(
      error.name === "PasswordException"
        ? `${fileName} is encrypted and needs a password. Save a copy without one.`
        : `${fileName} is a damaged PDF: ${error.message}`,
    );
  };
  try {
    const pdf = await task.promise.catch(refuse);
    if (pdf.numPages === 0) throw new InputError(`${fileName} is empty: it has no pages.`);
    const pages: Page[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      pages.push(await pdf.getPage(number).then(pageOf).catch(refuse));
      if (number % PAGES_BETWEEN_CLEANUPS === 0) await pdf.cleanup(true);
      onProgress?.(number / pdf.numPages);
    }
    const title = squeeze(infoSchema.parse((await pdf.getMetadata().catch(refuse)).info).Title);
    return { title: FILE_NAME_AS_TITLE.test(title) ? "" : title, pages };
  } finally {
    await task.destroy();
  }
}

/** pdfjs reads what it can of a file that was cut short, and says nothing of the pages that are lost. */
function checkWhole(file: Buffer, fileName: string): void {
  if (file.length === 0) throw new InputError(`${fileName} is empty: it holds no text.`);
  if (!file.subarray(0, 1024).includes("%PDF-"))
    throw new InputError(`${fileName} is not a PDF: it does not begin with "%PDF-".`);
  const end = file.lastIndexOf("%%EOF");
  if (end < 0 || file.includes(" obj", end))
    throw new InputError(`${fileName} is truncated: the end of the PDF is missing. Download or copy it again.`);
}

function characterMaps(): string {
  // Not imported, so that the bundler leaves this look-up to run time.
  const { resolve } = process.getBuiltinModule("node:module").createRequire(packagePath("package.json"));
  return `${dirname(resolve("pdfjs-dist/package.json"))}/cmaps/`;
}

async function pageOf(page: PDFPageProxy): Promise<Page> {
  const { items, styles } = await page.getTextContent();
  page.cleanup();
  const views = [0, 90, 180, 270].map((rotation) => page.getViewport({ scale: 1, rotation }));
  const byAngle = new Map<number, Run[]>();
  for (const [order, item] of items.entries()) {
    if (!("str" in item) || !item.str.trim()) continue;
    const matrix = item.transform as Matrix;
    const angle = (Math.round((Math.atan2(matrix[1], matrix[0]) * 12) / Math.PI) * 15 + 360) % 360;
    const [, , , height, x, y] = Util.transform(views[Math.floor(angle / 90)]?.transform, matrix) as Matrix;
    addTo(byAngle, angle, {
      text: item.str,
      x,
      right: x + item.width * page.userUnit,
      y,
      size: Math.round(Math.abs(height) * 10) / 10 || 1,
      font: item.fontName,
      monospace: styles[item.fontName]?.fontFamily === "monospace",
      order,
    });
  }
  const length = (runs: Run[]): number => runs.reduce((sum, run) => sum + run.text.length, 0);
  const [[angle, upright] = [0, []], ...turned] = [...byAngle].sort((a, b) => length(b[1]) - length(a[1]));
  return {
    number: page.pageNumber,
    height: views[Math.floor(angle / 90)]?.height ?? 0,
    lines: linesOf(upright, page.pageNumber),
    turned: turned.flatMap(([, runs]) => linesOf(runs, page.pageNumber)),
  };
}
