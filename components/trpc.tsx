"use client";

import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createTRPCClient, TRPCClientError, type TRPCClient } from "@trpc/client";
import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { createTRPCContext } from "@trpc/tanstack-react-query";
import { useState, type ReactNode } from "react";
import { z } from "zod";
import type { AppRouter } from "@/server/api/routers/root";
import { httpStatusOf, linksTo } from "./requests/links";

// Otherwise zod tries `eval`, which the page's content policy forbids and reports.
if (typeof window !== "undefined") z.config({ jitless: true });

const ENDPOINT = "/api/trpc";
const RETRIES = 2;

export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;

const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();
export { httpStatusOf, useTRPC, useTRPCClient };

export function errorText(error: { message: string }): string {
  const unreachable = error instanceof TRPCClientError && httpStatusOf(error) === null;
  return unreachable ? "The Onus server did not answer. Check that it is still running." : error.message;
}

function shouldRetry(failures: number, error: Error): boolean {
  return failures < RETRIES && (httpStatusOf(error) ?? 500) >= 500;
}

function newClients(): { queryClient: QueryClient; trpcClient: TRPCClient<AppRouter> } {
  // A refusal may mean that the session has ended, or that the role has changed.
  const onError = (error: Error): void => {
    if ([401, 403].includes(httpStatusOf(error) ?? 0))
      void queryClient.invalidateQueries({ queryKey: [["account", "me"]], predicate: ({ state }) => !state.error });
  };
  const queryClient = new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    // The server may be on this machine, where it answers even when the browser is offline.
    defaultOptions: {
      queries: { retry: shouldRetry, networkMode: "always" },
      mutations: { networkMode: "always" },
    },
  });
  return { queryClient, trpcClient: createTRPCClient<AppRouter>({ links: linksTo(ENDPOINT, onError) }) };
}

export function ApiProvider({ children }: { children: ReactNode }): ReactNode {
  const [{ queryClient, trpcClient }] = useState(newClients);
  return (
    <QueryClientProvider client={queryClient}>
      <TRPCProvider trpcClient={trpcClient} queryClient={queryClient}>
        {children}
      </TRPCProvider>
    </QueryClientProvider>
  );
}
