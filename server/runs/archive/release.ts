import { remarkChainOf, SITE_CHAIN } from "@/server/audit/chain";
import type { EventOf } from "@/server/audit/events";
import { appendToSite } from "@/server/audit/trail";
import { transact } from "@/server/platform/db/client";
import type { RunSummary } from "../read-runs";
import { dropFindings, isInStanding } from "./in-standing";

export interface Release {
  run: RunSummary;
  event: EventOf<"run.archived">;
  actor: string;
  /** The parts of the project's standing that are in use. */
  parts: string[];
  /** Those that no other run named at `since`, when the runs were read. */
  artifacts: string[];
  since: Date;
  cutoff: Date;
}

/** Records that a run was archived and deletes it, as one step. False, with nothing done, if it is no longer as its files have it. */
export function releaseRun({ run, event, actor, parts, artifacts, since, cutoff }: Release): Promise<boolean> {
  const { id, project, appliedAt, outcome, state } = run;
  const chains = [id, remarkChainOf(id)];
  return transact(async (transaction) => {
    // This changes nothing, and is the write that a transaction must begin with.
    const where = { id, appliedAt, ...(state === "FINISHED" && { inStanding: true }) };
    if ((await transaction.run.updateMany({ where, data: { state } })).count === 0) return false;
    const remarks = await transaction.chain.findUnique({ where: { id: remarkChainOf(id) } });
    const successors = await transaction.run.count({ where: { createdAt: { gte: since }, order: { contains: id } } });
    if ((remarks?.length ?? 0) !== event.remarks || successors > 0) return false;
    if (await isInStanding(transaction, project.id, parts, id)) return false;

    await appendToSite(transaction, actor, event);
    const { length: seq } = await transaction.chain.findUniqueOrThrow({ where: { id: SITE_CHAIN } });
    await transaction.archived.create({ data: { runId: id, seq } });
    if (outcome?.judged) await dropFindings(transaction, project.id, outcome.judged.final, id);
    await transaction.event.deleteMany({ where: { chainId: { in: chains } } });
    await transaction.seal.deleteMany({ where: { chainId: id } });
    await transaction.chain.deleteMany({ where: { id: { in: chains } } });
    await transaction.review.deleteMany({ where: { runId: id } });
    await transaction.run.delete({ where: { id } });
    // One that has been saved again may belong to a run, or an agent's server, that has started meanwhile.
    const unsaved = [{ savedAt: null }, { savedAt: { lt: cutoff } }];
    await transaction.artifact.deleteMany({ where: { digest: { in: artifacts }, OR: unsaved } });
    return true;
  });
}
