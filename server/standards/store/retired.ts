import { appendToSite } from "@/server/audit/trail";
import { database, transact } from "@/server/platform/db/client";
import type { StandardRef } from "../provision-ref";

/** A name that left the lists and keeps its words, since a run or a project has used it. */
export interface Retirement extends StandardRef {
  /** Null if it was removed. */
  renamedTo: StandardRef | null;
}

export async function listRetirements(only?: StandardRef): Promise<Retirement[]> {
  const where = only && { standardId: only.id, revision: only.revision };
  return (await (await database()).retired.findMany({ where })).map(({ standardId, revision, newId, newRevision }) => ({
    id: standardId,
    revision,
    renamedTo: newId === null || newRevision === null ? null : { id: newId, revision: newRevision },
  }));
}

export async function retirementOf(ref: StandardRef): Promise<Retirement | undefined> {
  return (await listRetirements(ref))[0];
}

/** For a person who adds the same text again. A project that reads its own copy lists nothing. */
export async function relistStandard({ id, revision }: StandardRef, actor: string): Promise<void> {
  if (!(await retirementOf({ id, revision }))) return;
  await transact(async (transaction) => {
    const { count } = await transaction.retired.deleteMany({ where: { standardId: id, revision } });
    if (count > 0) await appendToSite(transaction, actor, { kind: "standard.relisted", standard: { id, revision } });
  });
}
