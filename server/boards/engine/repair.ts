import { appendFile, readFile, truncate } from "node:fs/promises";
import { orElse } from "@/server/platform/errors";
import { GitError } from "@/server/platform/git/git";
import { primaryCheckout, type Checkout } from "./checkout";
import { attempt, BoardFault, type Fault } from "./fault";
import { inside } from "./files";
import { lockFile, withStatusLock } from "./lock";
import { parseLog } from "./log";
import { missionSlugs, requireMission } from "./mission";
import { takeReading } from "./reading";
import { commandOf } from "./remedy";
import { restoreLog, restoreSurface, type RepairOptions } from "./restore-surface";
import type { Surface } from "./surface";

export type { RepairOptions };

export interface Repair {
  slug: string;
  outcome: "healthy" | "repaired" | "needs_attention";
  /** What was done, or what a person has to do. */
  message: string;
  /** The fault that remains. */
  fault: Fault | null;
}

/** Only a last line that a writer left unfinished is set aside. Any other bad line may be a real move. */
async function dropTornLine({ root, gitFolder }: Checkout, slug: string, { logFile }: Surface): Promise<string[]> {
  const file = inside(root, logFile);
  const bytes = await readFile(file).catch(() => Buffer.alloc(0));
  const end = bytes.lastIndexOf("\n") + 1;
  const tail = bytes.subarray(end).toString();
  const whole = attempt(() => parseLog(new TextDecoder().decode(bytes.subarray(0, end)), logFile));
  const isTorn = tail.startsWith("{") && !orElse((): unknown => JSON.parse(tail), null);
  if (whole instanceof BoardFault || !isTorn) return [];
  const kept = `${lockFile(gitFolder, slug)}.torn`;
  await appendFile(kept, `${tail}\n`);
  await truncate(file, end);
  return [`Moved the unfinished last line of ${logFile} to ${kept}.`];
}

function advice(root: string, slug: string, { code, message }: Fault): string {
  if (!code.startsWith("COORDINATION_")) return `${message} Correct that by hand.`;
  const restart = `${commandOf({ kind: "repair" }, { root, slug })} --from-primary`;
  return `${message} Fetch the branch from a clone that has it, or start again from the primary checkout's log, which may be stale: \`${restart}\`.`;
}

async function repairMission(checkout: Checkout, slug: string, options: RepairOptions): Promise<Repair> {
  const { root } = checkout;
  if (!takeReading(root, slug, null).fault)
    return { slug, outcome: "healthy", message: "Nothing to repair.", fault: null };
  const done = await withStatusLock(checkout, slug, async () => {
    const { mission, surface, fault } = takeReading(root, slug, null);
    if (!mission || !surface || !fault) return [];
    if (fault.code.startsWith("COORDINATION_")) {
      const restored = await restoreSurface(mission, surface, options);
      const isLogMissing = takeReading(root, slug, null).fault?.code === "STATUS_LOG_MISSING";
      return [...restored, ...(isLogMissing ? await restoreLog(root, surface) : [])];
    }
    if (fault.code === "STATUS_LOG_MISSING") return restoreLog(root, surface);
    return fault.code === "STATUS_LOG_UNREADABLE" ? dropTornLine(checkout, slug, surface) : [];
  }).catch((error: unknown) => {
    if (error instanceof GitError || error instanceof BoardFault) return [error.message];
    throw error;
  });
  const { fault } = takeReading(root, slug, null);
  const message = [...done, ...(fault ? [advice(root, slug, fault)] : [])].join(" ");
  return { slug, outcome: fault ? "needs_attention" : "repaired", message, fault };
}

/** Brings back the status surface of one mission, or of every mission. */
export async function repairBoard(folder: string, slug?: string, options: RepairOptions = {}): Promise<Repair[]> {
  const checkout = primaryCheckout(folder);
  if (slug !== undefined) requireMission(checkout.root, slug);
  const repairs: Repair[] = [];
  for (const each of slug === undefined ? missionSlugs(checkout.root) : [slug])
    repairs.push(await repairMission(checkout, each, options));
  return repairs;
}
