import { randomBytes } from "node:crypto";
import { appendToSite } from "@/server/audit/trail";
import { loadArtifact } from "@/server/platform/db/artifacts";
import { transact, type Transaction } from "@/server/platform/db/client";
import { isOutage } from "@/server/platform/db/outage";
import { isDiskFull } from "@/server/platform/disk-full";
import { InputError, messageOf } from "@/server/platform/errors";
import type { FileChange } from "@/server/platform/git/file-change";
import { assertWritable } from "@/server/platform/git/remote";
import { repositoryRoot } from "@/server/platform/git/repository";
import { CheckoutEdit } from "@/server/workspace/checkout-edit";
import { abandonEntry, claimAbandonedEntries, closeEntry, openEntry, type PendingApply } from "./apply-journal";
import { refuseImported } from "./import/refuse-imported";
import { isApplied } from "./is-applied";
import { assertStandsAsShown } from "./proposals/as-shown";
import { followRun, runDetail, type RunDetail } from "./read-runs";
import { enterRun } from "./standing/store";

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

function changesOf({ record }: RunDetail): FileChange[] {
  return record.epochs.at(-1)?.changes ?? [];
}

/** Does nothing if this very apply is on record already. */
async function recordApply(transaction: Transaction, run: RunDetail, { actor, at }: PendingApply): Promise<void> {
  const where = { id: run.id, OR: [{ appliedAt: null }, { appliedAt: { not: at } }] };
  if ((await transaction.run.updateMany({ where, data: { appliedAt: at, inStanding: false } })).count === 0) return;
  const files = changesOf(run).map(({ path }) => path);
  await appendToSite(transaction, actor, { kind: "run.applied", project: run.project, runId: run.id, files });
}

/** While `work` runs, no signal that can be caught ends the process, however often it is sent. */
async function holdingSignals(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  for (const name of ENDING_SIGNALS) process.on(name, abort);
  await work(controller.signal).finally(() => ENDING_SIGNALS.forEach((name) => process.off(name, abort)));
}

function explained(error: unknown, signal: AbortSignal): unknown {
  if (signal.aborted) return new InputError("Nothing was applied: Onus was interrupted.", "CONFLICT");
  if (isDiskFull(error))
    return new InputError("Nothing was applied: the disk is full. Free some space, and try again.");
  const isOfFile = error instanceof Error && "syscall" in error;
  return isOfFile ? new InputError(`Nothing was applied: ${error.message}.`, "CONFLICT") : error;
}

/** Runs `settle`, and then forgets the apply. Should that fail, the next command takes it up. */
async function settling<T>(entry: PendingApply, settle: () => Promise<T>): Promise<T> {
  try {
    const result = await settle();
    closeEntry(entry);
    return result;
  } catch (error) {
    abandonEntry(entry);
    throw new InputError(
      `The apply of run ${entry.runId} is not settled, and the next command will try again: ${messageOf(error)}`,
      "CONFLICT",
    );
  }
}

/** Finishes each apply that a dead process had carried out, and undoes each that it had only begun. */
export async function recoverApplies(
  tell: (message: string) => void,
  entries: readonly PendingApply[] = claimAbandonedEntries(),
): Promise<void> {
  for (const entry of entries) {
    const recovery = settling(entry, async () => {
      const run = await runDetail(entry.runId);
      const edit = new CheckoutEdit(run.project.repository, changesOf(run), entry.name);
      const isMade = run.appliedAt === entry.at.toISOString() || edit.side() === "after";
      if (isMade) await transact((transaction) => recordApply(transaction, run, entry));
      else edit.undo();
      edit.discard();
      return `The apply of run ${run.id} to ${run.project.repository} was cut short, and is now ${isMade ? "finished" : "undone"}.`;
    });
    tell(await recovery.catch(messageOf));
  }
}

/** Writes the run's change to the user's checkout: all of it, or none. Returns the files written. */
export async function applyRun(id: string, actor: string): Promise<string[]> {
  await recoverApplies(console.error);
  const run = await runDetail(id);
  const [changes, diffDigest] = [changesOf(run), run.record.epochs.at(-1)?.diffDigest];
  refuseImported(run, "applied");
  assertWritable(run.project.repository);
  if (run.plan.kind === "review")
    throw new InputError("A review's change lies in its lane. Merge that lane instead.", "CONFLICT");
  if (run.state !== "FINISHED" || !run.record.closing)
    throw new InputError("Only a finished run with an intact trail can be applied.", "CONFLICT");
  if (!diffDigest || changes.length === 0) throw new InputError("This run changed nothing.", "CONFLICT");
  const entry = { runId: id, actor, at: new Date(), name: randomBytes(6).toString("hex") };
  const edit = new CheckoutEdit(await repositoryRoot(run.project.repository), changes, entry.name);
  if (await isApplied(run)) throw new InputError("This run has already been applied.", "CONFLICT");
  await assertStandsAsShown(run);

  await holdingSignals(async (signal) => {
    let failure: unknown;
    try {
      openEntry(entry);
      await edit.stage(await loadArtifact(diffDigest));
      // The database's lock keeps two applies apart, and its commit is what makes this one count.
      await transact(async (transaction) => {
        await recordApply(transaction, run, entry);
        signal.throwIfAborted();
        edit.make();
      });
    } catch (error) {
      failure = error;
    }
    await settling(entry, async () => {
      // A commit whose answer was lost may have arrived, so the files stay for the next command to record.
      if (isOutage(failure)) throw failure;
      if (failure) edit.undo();
      edit.discard();
    });
    if (failure) throw explained(failure, signal);
  });
  // Should this fail, the change is still applied, and whoever next reads the standing enters that.
  await enterRun(id).catch(() => undefined);
  return changes.map(({ path }) => path);
}

/** Waits for the run's end, whether or not its caller still does. A run that changes nothing needs no apply. */
export async function applyOnceJudged(id: string, actor: string): Promise<string[]> {
  for await (const { state } of followRun(id))
    if (state === "FINISHED" && changesOf(await runDetail(id)).length === 0) return [];
  return applyRun(id, actor);
}
