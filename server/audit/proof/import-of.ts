import { database } from "@/server/platform/db/client";
import { importedIn, type Imported } from "../imported";

/** Undefined for a run that was made here. */
export async function importOf(runId: string): Promise<Imported | undefined> {
  return importedIn((await (await database()).run.findUnique({ where: { id: runId } }))?.outcome);
}
