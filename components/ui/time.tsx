"use client";

import { useSyncExternalStore, type ReactNode } from "react";

const TICK_MS = 15_000;
const MINUTE_MS = 60_000;
const DAYS_SHOWN_RELATIVE = 14;

function subscribe(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS);
  return () => clearInterval(timer);
}

function currentTick(): number {
  return Math.floor(Date.now() / TICK_MS) * TICK_MS;
}

function ago(then: Date, now: number): string {
  const minutes = Math.floor((now - then.getTime()) / MINUTE_MS);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  const words = new Intl.RelativeTimeFormat("en");
  if (minutes < 1) return "just now";
  if (hours < 1) return words.format(-minutes, "minute");
  if (days < 1) return words.format(-hours, "hour");
  return days <= DAYS_SHOWN_RELATIVE
    ? words.format(-days, "day")
    : then.toLocaleDateString("en", { dateStyle: "medium" });
}

/** `at` is an ISO 8601 time. */
export function RelativeTime({ at }: { at: string }): ReactNode {
  const now = useSyncExternalStore(subscribe, currentTick, () => null);
  if (now === null) return null;
  const then = new Date(at);
  return (
    <time dateTime={at} title={then.toLocaleString()} className="whitespace-nowrap">
      {ago(then, now)}
    </time>
  );
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 10_000) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}
