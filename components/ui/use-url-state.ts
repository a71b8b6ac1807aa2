"use client";

import { useSearchParams } from "next/navigation";

/** Changes the query without a trip to the server. Null or "" removes a key; `push` makes a step for Back. */
export function setUrlParams(changes: Record<string, string | null>, { push = false }: { push?: boolean } = {}): void {
  const url = new URL(window.location.href);
  for (const [key, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(key, value);
    else url.searchParams.delete(key);
  }
  if (url.href !== window.location.href) window.history[push ? "pushState" : "replaceState"](null, "", url);
}

/** One key of the query. It follows a moment behind, so a text field wants `useUrlText`. */
export function useUrlState(key: string): [string | null, (value: string | null) => void] {
  return [useSearchParams().get(key), (value) => setUrlParams({ [key]: value })];
}

/** One of a fixed list. The first is the default, and stays out of the URL. */
export function useUrlChoice<T extends string>(key: string, choices: readonly [T, ...T[]]): [T, (value: T) => void] {
  const [given, set] = useUrlState(key);
  return [choices.find((each) => each === given) ?? choices[0], (value) => set(value === choices[0] ? null : value)];
}
