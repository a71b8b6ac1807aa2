import { isLeaving } from "./navigation";

const LOOK_MS = 100;
/** After this, the same request is taken for a new one. */
const RETRY_WITHIN_MS = 10 * 60_000;

const underWay = new Map<string, Promise<unknown>>();
/** Only the very next request can be a retry: after any other, the first one's answer may no longer be true. */
let unanswered: { what: string; key: string; at: number } | undefined;

/** `crypto.randomUUID` is missing over plain HTTP. */
function newKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function forgetOnceSettled(what: string): void {
  if (isLeaving()) setTimeout(forgetOnceSettled, LOOK_MS, what);
  else underWay.delete(what);
}

/**
 * Every request that changes something goes through here. While the same one is under way, or its screen is on its way
 * out, it gets that one's result. A retry after a lost answer has the first try's key, by which the server knows it.
 */
export function sendOnce<T>(
  what: string,
  send: (headers: Record<string, string>) => Promise<T>,
  isLost: (error: unknown) => boolean,
): Promise<T> {
  const first = underWay.get(what);
  if (first) return first as Promise<T>;
  const key = unanswered?.what === what && Date.now() - unanswered.at < RETRY_WITHIN_MS ? unanswered.key : newKey();
  unanswered = undefined;
  const sent = send({ "Idempotency-Key": key });
  underWay.set(what, sent);
  sent.then(
    // By then its caller has had the result, and has begun any navigation.
    () => setTimeout(forgetOnceSettled, 0, what),
    (error: unknown) => {
      underWay.delete(what);
      if (isLost(error)) unanswered = { what, key, at: Date.now() };
    },
  );
  return sent;
}
