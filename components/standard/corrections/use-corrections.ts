"use client";

import { matchQuery, useMutation, useQueryClient } from "@tanstack/react-query";
import { useTRPC } from "@/components/trpc";
import type { Draft } from "@/server/standards/corrections/correction";
import type { StandardRef } from "@/server/standards/provision-ref";

interface Action<T> {
  run: (input: T) => void;
  /** For a `FormDialog`. */
  status: { busy: boolean; error: { message: string } | null };
}

// A correction shows in the text, in counts, in projects and in the freshness of runs, so every query is refreshed.

export function useRefresh(onDone: () => void): { onSuccess: () => Promise<void> } {
  const queryClient = useQueryClient();
  return { onSuccess: () => queryClient.invalidateQueries().then(onDone) };
}

export function useCorrect(standard: StandardRef, onDone: () => void): Action<Draft> {
  const { mutate, isPending, error } = useMutation(useTRPC().standards.correct.mutationOptions(useRefresh(onDone)));
  return { run: (draft) => mutate({ standard, draft }), status: { busy: isPending, error } };
}

/** `onUndone` must close the provision's card, which is not refreshed since its provision may have gone. */
export function useUndo(standard: StandardRef, onUndone: () => void): Action<string> {
  const queryClient = useQueryClient();
  const trpc = useTRPC();
  const { mutate, isPending, error } = useMutation(
    trpc.standards.undo.mutationOptions({
      onSuccess: () => {
        onUndone();
        const cards = trpc.standards.provision.queryFilter();
        void queryClient.invalidateQueries({ ...cards, refetchType: "none" });
        return queryClient.invalidateQueries({ predicate: (query) => !matchQuery(cards, query) });
      },
    }),
  );
  return { run: (id) => mutate({ standard, id }), status: { busy: isPending, error } };
}
