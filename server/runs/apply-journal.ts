import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod/mini";
import { orElse } from "@/server/platform/errors";
import { homePath } from "@/server/platform/folders";
import { hasDied, THIS_PROCESS } from "@/server/platform/this-process";

// A file for each apply that has begun and not ended, named for its owner. It is no row of the database, because
// it must outlive the transaction that a kill takes back.

const entrySchema = z.object({ runId: z.string(), actor: z.string(), at: z.coerce.date(), name: z.string() });
export type PendingApply = z.infer<typeof entrySchema>;

/** The owner of an apply that its process could not settle. */
const NOBODY = "nobody";
/** Far longer than an apply can take. A container's name or a reused pid can hide that an owner died. */
const LONGEST_APPLY_MS = 10 * 60_000;

function fileOf(name: string, owner: string = THIS_PROCESS): string {
  return homePath("applying", `${name}@${owner}.json`);
}

export function openEntry(entry: PendingApply): void {
  mkdirSync(homePath("applying"), { recursive: true });
  writeFileAtomic.sync(fileOf(entry.name), JSON.stringify(entry));
}

export function closeEntry({ name }: PendingApply): void {
  rmSync(fileOf(name), { force: true });
}

/** Leaves it to the next command. */
export function abandonEntry({ name }: PendingApply): void {
  if (existsSync(fileOf(name))) renameSync(fileOf(name), fileOf(name, NOBODY));
}

/** The ids of the runs with an apply that has begun and not ended. */
export function runsBeingApplied(): string[] {
  const folder = homePath("applying");
  return (existsSync(folder) ? readdirSync(folder) : []).flatMap((file) =>
    orElse(() => [entrySchema.parse(JSON.parse(readFileSync(join(folder, file), "utf8"))).runId], []),
  );
}

/** The applies whose process has gone. Of several processes that ask at once, one gets each. */
export function claimAbandonedEntries(): PendingApply[] {
  const folder = homePath("applying");
  return (existsSync(folder) ? readdirSync(folder) : []).flatMap((file) => {
    const [, name, owner] = /^(\w+)@(.+)\.json$/.exec(file) ?? [];
    const facts = statSync(join(folder, file), { throwIfNoEntry: false });
    if (!name || !owner || !facts) return [];
    if (owner !== NOBODY && !hasDied(owner) && Date.now() - facts.ctimeMs < LONGEST_APPLY_MS) return [];
    try {
      renameSync(join(folder, file), fileOf(name));
    } catch {
      return [];
    }
    return [entrySchema.parse(JSON.parse(readFileSync(fileOf(name), "utf8")))];
  });
}
