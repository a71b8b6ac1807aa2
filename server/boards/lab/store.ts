import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { orElse } from "@/server/platform/errors";
import { finishAll } from "@/server/platform/finish-all";
import { homeFolder } from "@/server/platform/folders";
import { removeFolder } from "@/server/platform/remove-folder";
import { TOPOLOGIES } from "../engine/lanes";
import { layOutBoard, rewriteBoard } from "../engine/lay-out";
import { LAB_SLUG, labBoardSchema } from "./lab-board";

export const MAX_LABS = 10;
const UNUSED_MS = 7 * 24 * 60 * 60 * 1000;

const recordSchema = z.object({ board: labBoardSchema, sourceDigest: z.string() });
/** The board that was last laid out, and the state of the preset or mission that it came from. */
export type LabRecord = z.infer<typeof recordSchema>;

const labsFolder = (): string => join(homeFolder(), "lab");
export const labFolder = (name: string): string => join(labsFolder(), name);
export const recordFile = (folder: string): string => join(folder, "lab.json");

let lastTurn: Promise<unknown> = Promise.resolve();

/** One at a time, so that nothing reads or sweeps away a lab that is half written. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => undefined);
  return turn;
}

/** Null where there is none that can be used, and the lab is laid out afresh. */
export function readRecord(folder: string): LabRecord | null {
  return orElse(() => recordSchema.parse(JSON.parse(readFileSync(recordFile(folder), "utf8"))), null);
}

/** On a file of its own, since touching the record or its folder would wake those who watch them. */
export async function markUsed(folder: string): Promise<void> {
  const mark = join(folder, "used");
  if (existsSync(mark)) utimesSync(mark, new Date(), new Date());
  else await writeFileAtomic(mark, "", { fsync: false });
}

/** Makes room for one more lab, and removes those that nobody has looked at for a week. */
async function sweep(): Promise<void> {
  mkdirSync(labsFolder(), { recursive: true });
  const labs = readdirSync(labsFolder())
    .map(labFolder)
    .map((folder) => ({ folder, used: statSync(join(folder, "used"), { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((one, other) => other.used - one.used);
  for (const [place, { folder, used }] of labs.entries())
    if (place >= MAX_LABS - 1 || Date.now() - used > UNUSED_MS) await removeFolder(folder);
}

export async function writeLab(folder: string, record: LabRecord): Promise<void> {
  if (!existsSync(folder)) await sweep();
  await finishAll(
    TOPOLOGIES.map((topology) => {
      const root = join(folder, topology);
      const layout = { ...record.board, topology, slug: LAB_SLUG };
      // Anything may have been done to these repositories from outside.
      return rewriteBoard(root, layout).catch(() => removeFolder(root).then(() => layOutBoard(root, layout)));
    }),
  );
  await writeFileAtomic(recordFile(folder), JSON.stringify(record), { fsync: false });
  await markUsed(folder);
}
