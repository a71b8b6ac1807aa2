import sniffEncoding from "html-encoding-sniffer";
import { InputError } from "@/server/platform/errors";
import type { ReaderOptions, Reading } from "@/server/standards/formats/blocks";
import { decodeDeclared } from "@/server/standards/formats/markup/decode";
import { type Element, findAll, rawText } from "@/server/standards/formats/markup/tree";
import { read as readPlainText } from "@/server/standards/formats/plain-text";
import { squeeze } from "@/server/standards/text";
import { flowOf, preformattedText } from "./flow";
import { parseHtml } from "./parse-html";

const NEEDS_END_TAG = /^(?:div|section|article|main|table|[uod]l|pre|script|style|title)$/;
const PREFORMATTED_SHARE = 0.8;

export function read(bytes: Uint8Array, fileName: string, options: ReaderOptions): Reading {
  const source = decodeDeclared(bytes, sniffEncoding(bytes, { defaultEncoding: "UTF-8" }), fileName);
  const { root, unclosed } = parseHtml(source, fileName);
  const isUnfinished = /<(?:html|body)\b/i.test(source) && !/<\/(?:html|body)\s*>/i.test(source);
  const cutIn = isUnfinished && unclosed.findLast((name) => NEEDS_END_TAG.test(name));
  if (cutIn) throw new InputError(`${fileName} is truncated: it ends inside <${cutIn}>.`);

  const reading = readTree(root, fileName, options);
  const warnings = [...(reading.warnings ?? [])];
  // HTML may omit these tags, but a writer that closes the head closes the body too.
  if (isUnfinished && /<\/head>/i.test(source)) warnings.push(`${fileName} has no </body>, so it may be truncated.`);
  if (
    findAll(root, "script").some(
      ({ attributes }) => attributes.class === "remove" && /respec/.test(attributes.src ?? ""),
    )
  )
    warnings.push(
      `${fileName} is ReSpec source, without its section numbers and included files. Add the published page.`,
    );
  return { ...reading, warnings };
}

export function readTree(root: Element, fileName: string, { edition }: ReaderOptions): Reading {
  const blocks = flowOf(root.children, { fileName, edition });
  const title = squeeze(rawText(findAll(findAll(root, "head")[0], "title")[0])) || undefined;
  const lengths = { code: 0, all: 0 };
  for (const block of blocks) {
    const { length } = block.kind === "table" ? block.rows.join() : block.text;
    lengths.all += length;
    if (block.kind === "code") lengths.code += length;
  }
  const isSectioned = blocks.filter((block) => block.kind === "heading").length > 2;
  if (isSectioned || lengths.code <= lengths.all * PREFORMATTED_SHARE) return { title, blocks };

  // Older RFCs are their plain text, a page to a <pre>.
  const pages = findAll(root, "pre")
    .map((pre) => preformattedText(pre, edition))
    .join("\n\f\n");
  const text = readPlainText(new TextEncoder().encode(pages), fileName);
  const around = blocks.filter(({ kind }) => kind !== "code" && kind !== "heading");
  return { ...text, title: text.title ?? title, blocks: [...around, ...text.blocks] };
}
