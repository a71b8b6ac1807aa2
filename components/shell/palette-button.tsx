"use client";

import { Search } from "lucide-react";
import { useEffect, useState, useSyncExternalStore, type ReactNode } from "react";
import { Palette } from "./palette";

function useShortcutName(): string {
  return useSyncExternalStore(
    () => () => undefined,
    () => (navigator.userAgent.includes("Mac") ? "⌘ K" : "Ctrl K"),
    () => "",
  );
}

export function PaletteButton(): ReactNode {
  const [open, setOpen] = useState(false);
  const shortcut = useShortcutName();
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "k" || !(event.metaKey || event.ctrlKey)) return;
      event.preventDefault();
      setOpen((was) => !was);
    };
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
  return (
    <>
      <button
        type="button"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setOpen(true)}
        className="flex h-8 items-center gap-2.5 rounded-md border px-2.5 text-muted hover:bg-subtle lg:w-full"
      >
        <Search aria-hidden size={14} />
        Jump to
        <kbd aria-hidden className="ml-auto hidden font-sans text-xs lg:inline">
          {shortcut}
        </kbd>
      </button>
      {open && <Palette onClose={() => setOpen(false)} />}
    </>
  );
}
