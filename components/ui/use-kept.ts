"use client";

import { useState } from "react";
import type { z } from "zod";
import { orElse } from "@/server/platform/errors";

/**
 * Unsaved work, which lasts through a reload or a visit to another screen, until the browser's tab is closed.
 * It is read once, so use it only in what renders in the browser. Null forgets it.
 */
export function useKept<T>(key: string, schema: z.ZodType<T>): [T | null, (value: T | null) => void] {
  const [kept, setKept] = useState(() =>
    orElse(() => schema.parse(JSON.parse(sessionStorage.getItem(key) ?? "")), null),
  );
  const keep = (value: T | null): void => {
    setKept(value);
    // A storage that is full or forbidden must not stop the work itself.
    orElse(
      () => (value === null ? sessionStorage.removeItem(key) : sessionStorage.setItem(key, JSON.stringify(value))),
      null,
    );
  };
  return [kept, keep];
}
