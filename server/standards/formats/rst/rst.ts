import { IncludedFiles } from "@/server/standards/bundle/included-files";
import type { Block, ReaderOptions, Reading } from "@/server/standards/formats/blocks";
import { read as readMarkdown } from "@/server/standards/formats/markdown";
import { decodeStandard } from "@/server/standards/formats/markup/decode";
import type { Definitions } from "./inline";
import { Headings } from "./outline";
import { Parser } from "./parser";

export function read(bytes: Uint8Array, fileName: string, options: ReaderOptions): Reading {
  const { included = new IncludedFiles() } = options;
  const text = decodeStandard(bytes, fileName);
  const definitions: Definitions = { substitutions: new Map(), substituted: 0, targets: new Map() };
  const markdown = (chapter: Uint8Array, path: string): Block[] => readMarkdown(chapter, path, options).blocks;
  const pass = (parser: Parser): Block[] =>
    parser.document(text, fileName, { main: fileName, includes: 0, headings: new Headings(0) });

  // A label or a substitution may be used before it is defined, so a first pass only collects them.
  pass(new Parser(new IncludedFiles(included.files), definitions, markdown));
  const parser = new Parser(included, definitions, markdown);
  const blocks = pass(parser);
  const generated = [...parser.generated].join(", ");
  return {
    blocks,
    warnings: [
      ...new Set(parser.warnings),
      ...(generated
        ? [`${fileName} uses ${generated}, whose text only Sphinx can give. For that, add the built HTML.`]
        : []),
      ...(options.included ? [] : included.warnings),
    ],
  };
}
