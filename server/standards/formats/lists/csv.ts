import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "@/server/platform/errors";
import type { ReadOptions, Reading } from "@/server/standards/formats/blocks";
import { decodeStandard } from "@/server/standards/formats/markup/decode";
import { checkTableSize } from "@/server/standards/formats/markup/grid";
import { readSheets } from "./sheets";

const SEPARATORS = [",", ";", "\t", "|"];
const SAMPLE_ROWS = 50;
const LENIENT = { relax_column_count: true, relax_quotes: true, ltrim: true, record_delimiter: "\n" };

export function read(bytes: Uint8Array, fileName: string, options?: ReadOptions): Reading {
  const text = decodeStandard(bytes, fileName).replace(/\r+\n?/g, "\n");
  const declared = /^"?sep=(.)"?.*\n/i.exec(text);
  const source = text.slice(declared?.[0].length ?? 0);
  const delimiter = declared?.[1] ?? separatorOf(source, /\.tsv$/i.test(fileName) ? "\t" : ",");
  let size = 0;
  const check = (cells: string[]): string[] => {
    checkTableSize((size += cells.length), 0, fileName);
    return cells;
  };
  try {
    const records = parse(source, { ...LENIENT, delimiter, on_record: check });
    const rows = records.map((cells, at) => ({ number: at + 1, cells }));
    // A lenient parser takes a stray quotation mark to open a cell that swallows the rows below.
    const swallowing = rows.find(({ cells }) =>
      cells.some(
        (cell) =>
          cell.startsWith('"') &&
          cell.includes("\n") &&
          cell.split('"').length > 2 &&
          !source.includes(`"${cell.replaceAll('"', '""')}"`),
      ),
    );
    if (swallowing) throw unclosed(fileName, swallowing.number);
    return readSheets([{ name: null, rows }], fileName, options?.columns);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === "CSV_QUOTE_NOT_CLOSED") throw unclosed(fileName, Number(error.records) + 1);
    throw new InputError(`${fileName} is not valid CSV. ${error.message.slice(0, 200)}`);
  }
}

/** The separator that gives the most rows of one width, if that is at least half of them. */
function separatorOf(source: string, usual: string): string {
  const scores = SEPARATORS.map((delimiter) => {
    const options = { ...LENIENT, delimiter, to: SAMPLE_ROWS, skip_empty_lines: true, skip_records_with_error: true };
    const widths = parse(source.slice(0, 200_000), options).map((cells) => cells.length);
    const agreeing = (width: number): number => widths.filter((each) => each === width).length;
    const [width = 0] = widths.filter((each) => each > 1).sort((a, b) => agreeing(b) - agreeing(a));
    const split = widths.filter((each) => each > 1).length;
    return { delimiter, width, rows: split * 2 >= widths.length || agreeing(width) > 2 ? split + agreeing(width) : 0 };
  });
  const [best] = scores.sort((a, b) => b.rows - a.rows || b.width - a.width);
  return best && best.rows > 0 ? best.delimiter : usual;
}

function unclosed(fileName: string, row: number): InputError {
  return new InputError(
    `${fileName} is truncated, or a quotation mark that opens a cell in row ${row} is never closed.`,
  );
}
