import { database, transact, type Transaction } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { remarkChainOf, type ChainState } from "./chain";
import { missingRun } from "./missing-run";
import { readOutline } from "./outline";
import type { RemarkEvent, Subject } from "./remark-events";
import { recordOf } from "./run-record";
import { timelineOf, type Moment } from "./timeline";
import { appendEvents, checkTrail, readTrail } from "./trail";

export interface RunRemarks {
  moments: Moment[];
  chain: ChainState;
}

interface Remark {
  runId: string;
  text: string;
  actor: string;
}

/** With neither `provision`, an instance id, nor `seq`, the note is on the run. */
export interface Note extends Remark {
  provision?: string;
  seq?: number;
}

export async function readRemarks(runId: string): Promise<RunRemarks> {
  const { entries, chain } = await readTrail(remarkChainOf(runId));
  return { moments: timelineOf(entries), chain };
}

const STANCES = ["reviewer.signed", "reviewer.objected"];

/** Whether a person's last word is a sign-off. One who has objected since can sign off again. */
export async function hasSignedOff(runId: string, actor: string, transaction?: Transaction): Promise<boolean> {
  const last = await (transaction ?? (await database())).event.findFirst({
    where: { chainId: remarkChainOf(runId), actor, kind: { in: STANCES } },
    orderBy: { seq: "desc" },
    select: { kind: true },
  });
  return last?.kind === "reviewer.signed";
}

async function record(event: RemarkEvent, actor: string): Promise<void> {
  const chainId = remarkChainOf(event.runId);
  // What is added after a break would never be shown.
  if (!(await checkTrail(chainId)).intact)
    throw new InputError("The reviewers' trail of this run has been altered, so nothing can be added.", "CONFLICT");
  await transact(async (transaction) => {
    // A write that changes nothing takes the lock, so that of two sign-offs at once the second sees the first.
    await transaction.chain.updateMany({ where: { id: chainId }, data: { length: { increment: 0 } } });
    if (event.kind === "reviewer.signed" && (await hasSignedOff(event.runId, actor, transaction)))
      throw new InputError("You have already signed off this run.", "CONFLICT");
    await appendEvents(transaction, chainId, actor, [event]);
  });
}

async function subjectOf({ runId, provision: instanceId, seq }: Note): Promise<Subject> {
  const { entries, chain } = await readOutline(runId);
  if (chain.length === 0) throw await missingRun(runId);
  if (seq !== undefined) {
    if (instanceId !== undefined) throw new InputError("A note is on a constraint or on an event, and not on both.");
    if (seq < 1 || seq > chain.length) throw new InputError(`Run ${runId} has no event ${seq}.`);
    return { on: "event", seq };
  }
  if (instanceId === undefined) return { on: "run" };
  const provision = timelineOf(entries)
    .flatMap(({ provisions }) => provisions)
    .find((each) => each.instanceId === instanceId);
  if (!provision) throw new InputError(`Run ${runId} does not concern ${instanceId}.`);
  return { on: "constraint", provision };
}

export async function addNote(note: Note): Promise<void> {
  const { runId, text, actor } = note;
  if (!text) throw new InputError("A note must not be empty.");
  await record({ kind: "reviewer.noted", runId, text, subject: await subjectOf(note) }, actor);
}

/** Signs a run off, or objects to it. Either stands beside the verdict, and leaves it as it is. */
export async function takeStance({ runId, text, actor, objects }: Remark & { objects: boolean }): Promise<void> {
  if (objects && !text) throw new InputError("An objection needs its reason.");
  const chain = await checkTrail(runId);
  if (!chain.intact) throw new InputError(`The trail of run ${runId} is broken at event ${chain.faultAt}.`, "CONFLICT");
  if (chain.length === 0) throw await missingRun(runId);
  if (!chain.sealed) throw new InputError(`Run ${runId} has not ended.`, "CONFLICT");
  const verdict = recordOf((await readOutline(runId)).entries).verdict?.verdict ?? null;
  const kind = objects ? "reviewer.objected" : "reviewer.signed";
  await record({ kind, runId, text, verdict, head: chain.head }, actor);
}
