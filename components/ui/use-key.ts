"use client";

import { useEffect, useEffectEvent } from "react";

const TAKES_KEYS = "input:not([type=checkbox]), textarea, select, dialog, [role=dialog]";

/** A letter's key, anywhere on the page but in a field or a dialog. */
export function useKey(letter: string, onPress: (event: KeyboardEvent) => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const isTaken = ctrlKey || metaKey || altKey || (target instanceof Element && target.closest(TAKES_KEYS));
    if (isTaken || key.toLowerCase() !== letter.toLowerCase()) return;
    // It may open a field, which must not get the letter.
    event.preventDefault();
    onPress(event);
  });
  useEffect(() => {
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}
