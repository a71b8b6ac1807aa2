import type { Block } from "@/server/standards/formats/blocks";
import { squeeze } from "@/server/standards/text";

/** Blocks as the one line that a cell can hold. */
export function flatten(blocks: Block[]): string {
  const lines = blocks.flatMap((block) => {
    if (block.kind === "table") return [block.header, ...block.rows].map((row) => row.filter(Boolean).join(", "));
    return block.kind === "item" && block.marker ? `${block.marker} ${block.text}` : block.text;
  });
  const separator = blocks.some(({ kind }) => kind === "item" || kind === "table") ? ";" : "";
  const filled = lines.map(squeeze).filter(Boolean);
  return filled
    .map((line, at) => (at === filled.length - 1 || /(?:[.,;:!?]|\b(?:and|or))$/.test(line) ? line : line + separator))
    .join(" ");
}
