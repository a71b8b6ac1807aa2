import { z } from "zod";
import { connection } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { workQueue } from "@/server/runs/queue";
import { ingestOnQueue } from "@/server/standards/store/ingests";
import { print } from "./output";
import { stopOnSignal } from "./signals";

const MOST_AT_ONCE = 64;

const optionsSchema = z.object({ json: z.boolean().optional(), concurrency: z.string() });

export async function workerCommand(given: unknown): Promise<void> {
  const options = optionsSchema.parse(given);
  const concurrency = z.coerce.number().int().min(1).max(MOST_AT_ONCE).safeParse(options.concurrency).data;
  if (!concurrency) throw new InputError(`--concurrency is a whole number from 1 to ${MOST_AT_ONCE}.`);
  const stop = stopOnSignal("INTERRUPTED");
  const { name } = await connection();
  // A long standard must not keep this process from showing that it lives.
  ingestOnQueue(stop);
  print(
    options,
    { database: name, concurrency },
    () => `Taking jobs from ${name}, ${concurrency} of each kind at a time.`,
  );
  await workQueue(stop, concurrency);
}
