import { database, type Transaction } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { archivedSentence } from "./archive-words";
import { entryOf, SITE_CHAIN } from "./chain";

/** Who archived a run, when, and where it went. Null for one that was never archived. */
export async function archiveNotice(from: Transaction, runId: string): Promise<string | null> {
  const row = await from.archived.findUnique({ where: { runId } });
  const link = row && (await from.event.findUnique({ where: { chainId_seq: { chainId: SITE_CHAIN, seq: row.seq } } }));
  const entry = link && entryOf(link);
  if (entry?.event.kind !== "run.archived") return null;
  const how = `Read it with "Open an export" on the Audit page, or check it with "onus audit verify".`;
  return `${archivedSentence(entry.event)} That was done by ${entry.actor} on ${entry.at.slice(0, 10)}. ${how}`;
}

/** What to throw for a run that the database does not hold. */
export async function missingRun(runId: string): Promise<InputError> {
  return new InputError((await archiveNotice(await database(), runId)) ?? `There is no run ${runId}.`, "NOT_FOUND");
}
