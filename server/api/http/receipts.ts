import { setTimeout as delay } from "node:timers/promises";
import { database, transact } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { HEARTBEAT_MS } from "@/server/platform/jobs/carry-out";
import { SILENT_TOO_LONG_MS } from "@/server/platform/jobs/sweep";
import { hasDied, THIS_PROCESS } from "@/server/platform/this-process";

// A receipt says that a request is under way, and then what it answered. It is stored, so every web process sees it.

const KEPT_MS = 24 * 60 * 60_000;
const WAIT_MS = 100;

/** False where another request has it. */
function claim(id: string): Promise<boolean> {
  return transact(async (transaction) => {
    await transaction.receipt.deleteMany({ where: { heartbeatAt: { lt: new Date(Date.now() - KEPT_MS) } } });
    if ((await transaction.receipt.count({ where: { id } })) > 0) return false;
    await transaction.receipt.create({ data: { id, owner: THIS_PROCESS, heartbeatAt: new Date() } });
    return true;
  });
}

/** Waits for the answer to an earlier request. Null means that there is none, and that this process holds the receipt. */
export async function answerOrClaim(id: string, signal: AbortSignal): Promise<Uint8Array | null> {
  while (!(await claim(id))) {
    for (let row; (row = await (await database()).receipt.findUnique({ where: { id } })); await delay(WAIT_MS)) {
      if (row.answer) return row.answer;
      if (signal.aborted) throw new InputError("This request is still under way.", "CONFLICT");
      if (hasDied(row.owner) || Date.now() - Number(row.heartbeatAt) > SILENT_TOO_LONG_MS)
        throw new InputError(
          "Onus stopped while it was carrying out this request. See whether it took effect before you make it again.",
          "CONFLICT",
        );
    }
  }
  return null;
}

/** Holds a claimed receipt while `work` runs. Unless that keeps an answer it is given up, and the request can be tried again. */
export async function holdReceipt<T>(id: string, work: (keep: (answer: Uint8Array) => void) => Promise<T>): Promise<T> {
  const touch = (answer?: Uint8Array): Promise<unknown> =>
    transact(({ receipt }) =>
      receipt.updateMany({
        where: { id },
        data: { heartbeatAt: new Date(), answer: answer && new Uint8Array(answer) },
      }),
    );
  const heartbeat = setInterval(() => void touch().catch(() => undefined), HEARTBEAT_MS);
  let answer: Uint8Array | undefined;
  try {
    return await work((kept) => (answer = kept));
  } finally {
    clearInterval(heartbeat);
    // The caller gets its answer even if that cannot be stored.
    await (answer ? touch(answer) : transact(({ receipt }) => receipt.deleteMany({ where: { id } }))).catch(
      console.error,
    );
  }
}
