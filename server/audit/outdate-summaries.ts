import type { Prisma, Transaction } from "@/server/platform/db/client";
import type { SiteEvent } from "./events";

/** Before everything that is due merely by its age. */
const AT_ONCE = new Date(0);

export function emptySummary({ id, name }: { id: string; name: string }): Prisma.SummaryCreateManyInput {
  return { projectId: id, name: name.toLowerCase(), words: name.toLowerCase(), dueAt: AT_ONCE };
}

/** Call it in the transaction that makes the change. From then on, no screen shows these summaries as current. */
export async function outdateSummaries(transaction: Transaction, where: Prisma.SummaryWhereInput): Promise<void> {
  await transaction.summary.updateMany({ where, data: { changes: { increment: 1 }, dueAt: AT_ONCE } });
}

/** Whatever Onus does to a project or a standard is an event, so no new operation can forget the Overview. */
export async function outdateSummariesFor(transaction: Transaction, event: SiteEvent): Promise<void> {
  if (event.kind === "project.added") {
    const create = emptySummary(event.project);
    await transaction.summary.upsert({ where: { projectId: create.projectId }, create, update: {} });
  } else if (event.kind === "project.removed") {
    await transaction.summary.deleteMany({ where: { projectId: event.project.id } });
  } else if ("project" in event && event.project) {
    await outdateSummaries(transaction, { projectId: event.project.id });
  } else if ("standard" in event) {
    const named = "to" in event ? [event.standard, event.to] : [event.standard];
    await outdateSummaries(transaction, { OR: named.map(({ id }) => ({ words: { contains: id.toLowerCase() } })) });
  }
}
