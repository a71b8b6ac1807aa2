import type { Block, Reading } from "./blocks";
import { decodeStandard } from "./markup/decode";
import { isFigure, readTable } from "./text/drawings";
import { frontMatterOf, withoutContents } from "./text/front-matter";
import { HeadingFinder } from "./text/headings";
import { chunksOf } from "./text/pages";
import { proseBlocks, vocabularyOf } from "./text/prose";

export function read(bytes: Uint8Array, fileName: string): Reading {
  const source = decodeStandard(bytes, fileName);
  const { title, designation, body } = frontMatterOf(withoutContents(chunksOf(source)));
  const headings = new HeadingFinder(body);
  const vocabulary = vocabularyOf(source);
  const blocks: Block[] = [];

  for (const chunk of body) {
    for (const { heading, lines } of headings.split(chunk, blocks.at(-1))) {
      if (heading) blocks.push(heading);
      const [first] = lines;
      if (!first) continue;
      const place = { depth: first.indent, page: first.page };
      const table = readTable(lines);
      if (table) blocks.push({ kind: "table", ...table, ...place });
      else if (isFigure(lines)) {
        blocks.push({
          kind: "code",
          text: lines.map((line) => " ".repeat(line.indent) + line.text).join("\n"),
          ...place,
        });
      } else for (const block of proseBlocks(lines, vocabulary)) blocks.push(block);
    }
  }
  return { title, designation, blocks };
}
