import { InputError } from "@/server/platform/errors";
import { listSome } from "@/server/platform/words";
import type { Edition } from "@/server/standards/edition";
import type { ReaderOptions, Reading } from "./blocks";
import { Assembler } from "./pdf/assemble";
import { inReadingOrder } from "./pdf/columns";
import { withoutContents } from "./pdf/contents";
import { withDrawnTables } from "./pdf/drawn-tables";
import { Unwrapper } from "./pdf/hyphens";
import { withoutLineNumbers } from "./pdf/line-numbers";
import type { Line, Page, PlacedLine } from "./pdf/lines";
import { loadPages } from "./pdf/load";
import { withoutRunningLines } from "./pdf/running-lines";
import { withScripts } from "./pdf/scripts";
import { withTexSymbols } from "./pdf/tex-symbols";
import { withTouchingCellsCut } from "./pdf/touching-cells";
import { readTypewritten } from "./pdf/typewritten";
import { Typography } from "./pdf/typography";

/** Goes by where the text stands. The order of drawing differs between producers, and only helps to tell cells apart. */
export async function read(bytes: Uint8Array, fileName: string, options: ReaderOptions): Promise<Reading> {
  const { edition } = options;
  const file = await edition.once(() => loadPages(bytes, fileName, options));
  const { title } = file;
  const spelt = edition.since(2, withScripts(file.pages), file.pages);
  const printed = edition.since(3, withTexSymbols(spelt), spelt);
  const unnumbered = withoutLineNumbers(printed);
  const typography = new Typography(printed);
  const pages = withoutRunningLines(unnumbered, typography, edition);
  const warnings = checkForText(pages, fileName);
  if (typography.isTypewritten) return { ...readTypewritten(pages, fileName), warnings };

  const first = layoutOf(pages, typography, edition);
  const prose = typography.outsideTables(first.lines);
  const { lines, unwrapper } =
    prose === typography ? first : layoutOf(withoutRunningLines(unnumbered, prose, edition), prose, edition);
  return {
    title: title || largestText(pages[0]?.lines ?? [], typography),
    designation: rfcNumber(printed[0]?.lines ?? []),
    blocks: new Assembler(lines, prose, unwrapper).assemble(),
    warnings,
  };
}

function layoutOf(
  pages: Page[],
  typography: Typography,
  edition: Edition,
): { lines: PlacedLine[]; unwrapper: Unwrapper } {
  const parted = edition.since(3, withTouchingCellsCut(pages), pages);
  const text = withoutContents(inReadingOrder(parted), edition);
  const unwrapper = new Unwrapper(text);
  return { lines: edition.since(3, withDrawnTables(text, typography, unwrapper), text), unwrapper };
}

function checkForText(pages: Page[], fileName: string): string[] {
  const unread = pages.filter((page) => !isLegible(page)).map(({ number }) => String(number));
  if (unread.length === pages.length) {
    throw new InputError(
      `${fileName} has no text that can be read: its pages are scanned images, blank, or set in fonts that name no characters. Run text recognition (OCR) on it first.`,
    );
  }
  if (unread.length === 0) return [];
  const which = unread.length === 1 ? `Page ${unread[0]} has` : `Pages ${listSome(unread, 20)} have`;
  return [`${which} no text that can be read. Whatever a scan or a picture says there is in no provision.`];
}

function isLegible({ lines }: Page): boolean {
  const text = lines.map((line) => line.text).join("");
  return /[\p{L}\d]/u.test(text) && (text.match(/[\p{Co}\ufffd]/gu)?.length ?? 0) < text.length / 2;
}

function largestText(lines: Line[], typography: Typography): string | undefined {
  const size = lines.reduce((most, line) => Math.max(most, line.size), 0);
  const largest = lines.filter((line) => line.size === size && typography.isLarge(line)).map((line) => line.text);
  return largest.length > 3 || /^\d/.test(largest[0] ?? "") ? undefined : largest.join(" ");
}

function rfcNumber(lines: Line[]): string | undefined {
  const number = lines.map(({ text }) => /^(?:Request for Comments|RFC): *(\d+)/.exec(text)?.[1]).find(Boolean);
  return number && `RFC ${number}`;
}
