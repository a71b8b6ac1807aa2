import type { Reading } from "@/server/standards/formats/blocks";
import { read as readText } from "@/server/standards/formats/plain-text";
import { type Page, commonest, leftOf, onGrid } from "./lines";

/** A printed text file has its structure in its spacing alone, which the text reader knows. */
export function readTypewritten(all: Page[], fileName: string): Reading {
  const pages = all.filter((page) => page.lines.length > 0);
  const lines = pages.flatMap((page) => page.lines);
  const runs = lines.flatMap((line) => line.runs);
  const pitch = commonest(runs, (run) => Math.round(((run.right - run.x) / run.text.length) * 100) / 100) || 6;
  const gaps = lines.map((line, index) => line.y - (lines[index - 1]?.y ?? Infinity)).filter((gap) => gap > 0);
  const leading = gaps.sort((a, b) => a - b)[Math.floor(gaps.length / 10)] ?? Infinity;
  const left = leftOf(lines);

  const sheets = pages.map((page) =>
    page.lines
      .map((line, index) => {
        const spaced = line.y - (page.lines[index - 1]?.y ?? line.y) > 1.5 * leading;
        return (spaced ? "\n" : "") + onGrid(line, left, pitch);
      })
      .join("\n"),
  );
  const reading = readText(Buffer.from(sheets.join("\n\f")), fileName);
  return {
    ...reading,
    blocks: reading.blocks.map((block) => ({ ...block, page: pages[(block.page ?? 1) - 1]?.number })),
  };
}
