"use client";

import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createTRPCClient, httpLink, httpSubscriptionLink, splitLink, TRPCClientError } from "@trpc/client";
import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { createTRPCContext } from "@trpc/tanstack-react-query";
import { useState, type ReactNode } from "react";
import { z } from "zod";
import type { AppRouter } from "@/server/api/routers/root";

// Otherwise zod tries `eval`, which the page's content policy forbids and reports.
if (typeof window !== "undefined") z.config({ jitless: true });

const ENDPOINT = "/api/trpc";
const RETRIES = 2;

export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;

const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();
export { useTRPC, useTRPCClient };

const answerSchema = z.object({ data: z.object({ httpStatus: z.number() }) });

/** Null when the server gave no answer. */
export function httpStatusOf(error: unknown): number | null {
  return answerSchema.safeParse(error).data?.data.httpStatus ?? null;
}

export function errorText(error: { message: string }): string {
  const unreachable = error instanceof TRPCClientError && httpStatusOf(error) === null;
  return unreachable ? "The Onus server did not answer. Check that it is still running." : error.message;
}

function shouldRetry(failures: number, error: Error): boolean {
  return failures < RETRIES && (httpStatusOf(error) ?? 500) >= 500;
}

function newQueryClient(): QueryClient {
  // A refusal may mean that the session has ended, or that the role has changed.
  const onError = (error: Error): void => {
    if ([401, 403].includes(httpStatusOf(error) ?? 0))
      void client.invalidateQueries({ queryKey: [["account", "me"]], predicate: ({ state }) => !state.error });
  };
  const client = new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    // The server may be on this machine, where it answers even when the browser is offline.
    defaultOptions: {
      queries: { retry: shouldRetry, networkMode: "always" },
      mutations: { networkMode: "always" },
    },
  });
  return client;
}

export function ApiProvider({ children }: { children: ReactNode }): ReactNode {
  const [queryClient] = useState(newQueryClient);
  const [trpcClient] = useState(() =>
    createTRPCClient<AppRouter>({
      links: [
        splitLink({
          condition: ({ type }) => type === "subscription",
          true: httpSubscriptionLink({ url: ENDPOINT }),
          // Not batched: a slow query must not hold back the rest of a page.
          false: httpLink({ url: ENDPOINT, methodOverride: "POST" }),
        }),
      ],
    }),
  );
  return (
    <QueryClientProvider client={queryClient}>
      <TRPCProvider trpcClient={trpcClient} queryClient={queryClient}>
        {children}
      </TRPCProvider>
    </QueryClientProvider>
  );
}
