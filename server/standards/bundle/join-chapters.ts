import { listSome } from "@/server/platform/words";
import type { Block, Reading } from "../formats/blocks";
import { splitHeading } from "../section-numbers";
import { stemOf } from "./paths";

export type Chapter = Reading & { path: string };

const prints = ({ blocks }: Chapter, number: string): boolean =>
  blocks.some((block) => block.kind === "heading" && splitHeading(block.text).number === number);

/** Each chapter opens at the top level, so that none falls under the last heading of the one before. */
function blocksOf({ title, blocks, path }: Chapter, keepsNumbers: boolean): Block[] {
  const top = blocks.reduce((least, block) => (block.kind === "heading" ? Math.min(least, block.level) : least), 99);
  const [first] = blocks;
  const isHeaded = !first || (first.kind === "heading" && first.level === top && (keepsNumbers || !title));
  const raised = blocks.map((block) => {
    if (block.kind !== "heading") return block;
    const text = keepsNumbers ? block.text : splitHeading(block.text).title || block.text;
    return { ...block, text, level: block.level - top + (isHeaded ? 1 : 2) };
  });
  return isHeaded ? raised : [{ kind: "heading", text: title ?? stemOf(path), level: 1, depth: 0 }, ...raised];
}

/** Where files each count from 1, "section 2" would take in the sections of them all. Those go by their titles. */
export function joinChapters(chapters: readonly Chapter[]): { blocks: Block[]; warnings: string[] } {
  const fromOne = chapters.filter((chapter) => prints(chapter, "1"));
  const restarting = new Set(fromOne.length > 1 ? fromOne.filter((chapter) => prints(chapter, "2")) : []);
  const paths = listSome([...restarting].map(({ path }) => path));
  return {
    blocks: chapters.flatMap((chapter) => blocksOf(chapter, !restarting.has(chapter))),
    warnings:
      restarting.size > 0
        ? [`Several files number their sections from 1, so those of ${paths} go by their titles.`]
        : [],
  };
}
