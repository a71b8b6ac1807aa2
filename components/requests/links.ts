import { httpLink, httpSubscriptionLink, retryLink, splitLink, TRPCClientError, type TRPCLink } from "@trpc/client";
import { observable, observableToPromise } from "@trpc/server/observable";
import { z } from "zod";
import type { AppRouter } from "@/server/api/routers/root";
import { sendOnce } from "./send-once";

const RECONNECT_MS = 2000;

const answerSchema = z.object({ data: z.object({ httpStatus: z.number() }) });
const headersSchema = z.record(z.string(), z.string()).default({});

/** Null when the server gave no answer. */
export function httpStatusOf(error: unknown): number | null {
  return answerSchema.safeParse(error).data?.data.httpStatus ?? null;
}

const onceLink: TRPCLink<AppRouter> =
  () =>
  ({ op, next }) => {
    if (op.type !== "mutation") return next(op);
    return observable((observer) => {
      sendOnce(
        `${op.path} ${JSON.stringify(op.input)}`,
        (headers) => observableToPromise(next({ ...op, context: { headers } })),
        (error) => httpStatusOf(error) === null,
      ).then(
        (result) => {
          observer.next(result);
          observer.complete();
        },
        (error: Error) => observer.error(TRPCClientError.from(error)),
      );
    });
  };

/** How calls travel. `onStreamError` hears of a stream's failure, which its screen may never see. */
export function linksTo(url: string, onStreamError: (error: Error) => void): TRPCLink<AppRouter>[] {
  return [
    splitLink({
      condition: ({ type }) => type === "subscription",
      true: [
        // A stream ends with its session, or on a proxy's error page. It goes on once the person has signed in again, in any tab.
        retryLink({
          retry: ({ error }) => {
            onStreamError(error);
            return [401, null].includes(httpStatusOf(error));
          },
          retryDelayMs: () => RECONNECT_MS,
        }),
        httpSubscriptionLink({ url }),
      ],
      false: [
        onceLink,
        // Not batched: a slow query must not hold back the rest of a page.
        httpLink({ url, methodOverride: "POST", headers: ({ op }) => headersSchema.parse(op.context.headers) }),
      ],
    }),
  ];
}
