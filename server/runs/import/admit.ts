import { z } from "zod";
import { entryOf } from "@/server/audit/chain";
import { runEventSchema, type Order } from "@/server/audit/events";
import { diffsNamedBy } from "@/server/audit/proof/replay";
import { recordOf, type RunRecord } from "@/server/audit/run-record";
import { InputError } from "@/server/platform/errors";
import { planOf } from "../plan";
import type { VerifiedExport } from "./read-export";

/** A run dated later would stay at the top of every list. */
const CLOCK_SKEW_MS = 10 * 60_000;
const RUN_ID = /^[0-9a-f]{12}$/;
const RUN_KINDS = new Set<string>(runEventSchema.options.map(({ shape }) => shape.kind.value));

export interface AdmittedRun {
  order: Order;
  record: RunRecord;
  createdAt: Date;
  finishedAt: Date;
}

function refusal(reason: string): InputError {
  return new InputError(`Nothing was imported: ${reason}.`);
}

/** Anyone can sign a trail that verifies, so whatever the pipeline would have ensured is checked here. */
export function admit({ runId, links }: VerifiedExport): AdmittedRun {
  const entries = links.map(entryOf);
  const [queued, ...later] = entries.map(({ event }) => event);
  // Any other id could name the installation's chain, or a chain of remarks.
  if (!RUN_ID.test(runId) || queued?.kind !== "run.queued" || queued.runId !== runId)
    throw refusal("the trail does not begin as a run's does");
  if (later.some(({ kind }) => kind === "run.queued" || !RUN_KINDS.has(kind)))
    throw refusal("the trail holds an event that no run writes there");
  const { order } = queued;
  const { kind } = planOf(order);
  if ((kind !== "verify" && kind !== "gate") || order.review || later.flatMap(diffsNamedBy).length > 0)
    throw refusal('only a run of "onus verify" or "onus gate" can be, and this one is not');
  const record = recordOf(entries);
  if (record.closing?.state !== "FINISHED" || !(record.verdict ?? record.gate))
    throw refusal("the run reached no result");
  const latest = Date.now() + CLOCK_SKEW_MS;
  if (links.some(({ at }) => !z.iso.datetime().safeParse(at).success || Date.parse(at) > latest))
    throw refusal("the trail is dated in the future, or not at all");
  return { order, record, createdAt: new Date(links[0]?.at ?? 0), finishedAt: new Date(links.at(-1)?.at ?? 0) };
}
