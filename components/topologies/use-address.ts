"use client";

import { useSearchParams } from "next/navigation";
import { useMemo, useSyncExternalStore } from "react";
import { setUrlParams } from "@/components/ui/use-url-state";
import { NO_BOARD } from "@/server/boards/lab/address";

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const changeAddress: typeof setUrlParams = (changes, options) => {
  setUrlParams(changes, options);
  for (const listener of listeners) listener();
};

/** Leaves the board that is shown, and the moment that it came from. */
export function startAfresh(scenario: Record<string, string | null> = {}): void {
  changeAddress({ ...NO_BOARD, at: null, ...scenario }, { push: true });
}

/** The address as it is now. Next's copy follows a moment behind, and a second quick step or edit would undo the first. */
export function useAddress(): URLSearchParams {
  const behind = useSearchParams();
  const query = useSyncExternalStore(
    subscribe,
    () => window.location.search,
    () => behind.toString(),
  );
  return useMemo(() => new URLSearchParams(query), [query]);
}
