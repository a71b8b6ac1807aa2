import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { groupBy } from "@/server/platform/collections";
import { InputError } from "@/server/platform/errors";
import { plural } from "@/server/platform/words";
import { archiveRuns, type Disposal } from "@/server/runs/archive/archive-runs";
import { HOLDS } from "@/server/runs/archive/holds";
import { inform, print } from "./output";

const optionsSchema = z.object({
  json: z.boolean().optional(),
  olderThan: z.string(),
  to: z.string(),
  dryRun: z.boolean().default(false),
});

function lineOn(disposal: Disposal, dryRun: boolean): string {
  const name = `${disposal.runId} (${disposal.project})`;
  if (disposal.hold) return `Kept ${name}, since ${HOLDS[disposal.hold]}. ${disposal.detail ?? ""}`.trimEnd();
  return `${dryRun ? "Would archive" : "Archived"} ${name}.`;
}

export async function archiveCommand(given: unknown): Promise<void> {
  const { json, olderThan, to: folder, dryRun } = optionsSchema.parse(given);
  const days = /^(\d{1,5})(d| ?days?)?$/i.exec(olderThan.trim())?.[1];
  if (!days) throw new InputError(`--older-than takes a whole number of days, such as 365, and not "${olderThan}".`);
  if (!folder.trim()) throw new InputError("--to needs a folder.");
  const disposals: Disposal[] = [];
  for await (const disposal of archiveRuns({ days: Number(days), folder, dryRun, actor: localActor() })) {
    disposals.push(disposal);
    inform(lineOn(disposal, dryRun));
  }
  const [archived, kept] = [disposals.filter((each) => each.hold === null), disposals.filter(({ hold }) => hold)];
  print({ json }, { dryRun, archived, kept }, () =>
    [
      `${dryRun ? "Would archive" : "Archived"} ${plural(archived.length, "run")} to ${folder}.`,
      ...[...groupBy(kept, ({ hold }) => hold)].flatMap(([hold, some]) =>
        hold ? `Kept ${plural(some.length, "run")}: ${HOLDS[hold]}.` : [],
      ),
      ...(archived.some(({ files }) => files.length > 1) ? ["The .private.zip files may hold secrets."] : []),
    ].join("\n"),
  );
  if (kept.some(({ hold }) => hold === "BROKEN")) process.exitCode = 1;
}
