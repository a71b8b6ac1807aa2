import { InputError } from "@/server/platform/errors";

export type InTurn = <T>(work: () => Promise<T>, signal?: AbortSignal) => Promise<T>;

/** Runs one piece of work at a time. Past `most` that wait or run, it refuses; one whose caller has left is skipped. */
export function takingTurns(most: number, refusal: string): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  let queued = 0;
  return async (work, signal) => {
    if (queued >= most) throw new InputError(refusal, "TOO_MANY_REQUESTS");
    queued++;
    const turn = last.then(() => (signal?.aborted ? Promise.reject(new InputError("It was canceled.")) : work()));
    last = turn.catch(() => undefined).then(() => queued--);
    return turn;
  };
}
