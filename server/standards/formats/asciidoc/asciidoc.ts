import { Extensions, LoggerManager, MemoryLogger, Reader, load } from "@asciidoctor/core";
import { InputError, messageOf } from "@/server/platform/errors";
import { IncludedFiles } from "@/server/standards/bundle/included-files";
import type { ReaderOptions, Reading } from "@/server/standards/formats/blocks";
import { flowOf } from "@/server/standards/formats/html/flow";
import { parseHtml } from "@/server/standards/formats/html/parse-html";
import { decodeStandard } from "@/server/standards/formats/markup/decode";
import { rawText } from "@/server/standards/formats/markup/tree";
import { squeeze } from "@/server/standards/text";
import { markBlocks } from "./marked-blocks";
import { selectLines } from "./select-lines";

/** Set here, so that the document cannot. With the time of reading in it, a provision would differ from day to day. */
const ATTRIBUTES = {
  ...Object.fromEntries(
    ["doc", "local"].flatMap((clock) =>
      ["date", "time", "datetime", "year"].map((part) => [clock + part, `(${part})`] as const),
    ),
  ),
  "attribute-missing": "skip",
  "toc!": "",
  "showtitle!": "",
};
const LOSES_TEXT = /unterminated|dropping|dropped|table missing|unmatched|malformed/;

// The reader of a nested block would write its complaints to the console.
Object.defineProperty(Reader.prototype, "logger", { get: (): unknown => LoggerManager.getLogger() });

/** Asciidoctor's secure mode reads no file and no address, so includes come from here or from nowhere. */
function includesFrom(included: IncludedFiles, main: string): ReturnType<typeof Extensions.create> {
  const registry = Extensions.create();
  registry.includeProcessor(function () {
    this.handles(() => true);
    this.process((_document, reader, target, attributes) => {
      const file = typeof reader.file === "string" ? reader.file : main;
      const [path] = included.find([target], { file, main });
      if (path === undefined) return;
      const lines = selectLines(included.text(path, reader.includeDepth + 1), attributes);
      if (lines.length === 0 && (attributes.tag ?? attributes.tags ?? attributes.lines))
        included.noteMissing(`of a part of ${target}`, file);
      reader.pushInclude(lines, path, path, 1, attributes);
    });
  });
  return registry;
}

export async function read(bytes: Uint8Array, fileName: string, options: ReaderOptions): Promise<Reading> {
  const { edition, included = new IncludedFiles() } = options;
  const logger = MemoryLogger.create();
  LoggerManager.setLogger(logger);
  const source = decodeStandard(bytes, fileName).replace(/\r*\n|\r/g, "\n");
  const settings = { safe: "secure", backend: "html5", standalone: false, attributes: ATTRIBUTES, logger };
  const convert = async (): Promise<Reading> => {
    const document = await load(source, { ...settings, extension_registry: includesFrom(included, fileName) });
    const rewritten = markBlocks(document.findBy({ traverseDocuments: true }));
    const { root } = parseHtml(await document.convert(), fileName);
    const heading = document.hasHeader() ? String(document.getDocumentTitle()) : "";
    return {
      title: squeeze(rawText(parseHtml(heading, fileName).root)) || undefined,
      blocks: flowOf(root.children.map(rewritten), { fileName, edition }),
    };
  };
  const reading = await convert().catch((error: unknown) => {
    const cause = error instanceof Error && error.cause instanceof InputError ? error.cause : error;
    if (cause instanceof InputError) throw cause;
    throw new InputError(`${fileName} cannot be read as AsciiDoc: ${messageOf(error).replace(/^.* - /, "")}.`);
  });
  const faults = logger.getMessages().flatMap((message) => {
    const [text, place] = [message.getText(), message.getSourceLocation()];
    return LOSES_TEXT.test(text) ? `${place?.file ?? fileName}, line ${place?.lineno ?? 1}: ${text}.` : [];
  });
  return { ...reading, warnings: [...new Set(faults), ...(options.included ? [] : included.warnings)] };
}
