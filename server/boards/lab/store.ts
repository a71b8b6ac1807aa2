import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "@/server/platform/digest";
import { orElse } from "@/server/platform/errors";
import { finishAll } from "@/server/platform/finish-all";
import { homeFolder } from "@/server/platform/folders";
import { removeFolder } from "@/server/platform/remove-folder";
import { TOPOLOGIES } from "../engine/lanes";
import { layOutBoard } from "../engine/lay-out";
import { LAB_SLUG, type LabBoard } from "./lab-board";

export const MAX_LABS = 32;
const UNUSED_MS = 7 * 24 * 60 * 60 * 1000;

export const labsFolder = (): string => join(homeFolder(), "lab");
/** A lab is named for its board, so that it never comes to hold another. */
export const labFolder = (board: LabBoard): string => join(labsFolder(), digestOf(board).slice(0, 16));
const sealFile = (folder: string): string => join(folder, "seal");

/** A digest of what the lab held when it was new. Null for one that was never finished. */
export function readSeal(folder: string): string | null {
  return orElse(() => readFileSync(sealFile(folder), "utf8"), null);
}

/** The file's time says when the lab was last used. */
export function writeSeal(folder: string, seal: string): void {
  writeFileSync(sealFile(folder), seal);
}

/** Makes room for one more lab, and removes those that nobody has looked at for a week. */
export async function sweep(): Promise<void> {
  mkdirSync(labsFolder(), { recursive: true });
  const labs = readdirSync(labsFolder())
    .map((name) => join(labsFolder(), name))
    .map((folder) => ({ folder, used: orElse(() => statSync(sealFile(folder)).mtimeMs, 0) }))
    .sort((one, other) => other.used - one.used);
  for (const [place, { folder, used }] of labs.entries())
    if (place >= MAX_LABS - 1 || Date.now() - used > UNUSED_MS) await removeFolder(folder);
}

/** One repository for each topology, in a folder of that name. */
export async function layOutLab(folder: string, board: LabBoard): Promise<void> {
  const packages = board.packages.map((work) => ({ ...work, title: "Work package" }));
  await finishAll(
    TOPOLOGIES.map((topology) => layOutBoard(join(folder, topology), { ...board, packages, topology, slug: LAB_SLUG })),
  );
}
