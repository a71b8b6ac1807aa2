"use client";

import { Check, Copy, X } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { Button, IconButton } from "./button";

const SHOWN_MS = 1500;
const RESULTS = { copied: { icon: Check, word: "Copied" }, refused: { icon: X, word: "The browser refused to copy" } };

interface CopyButtonProps {
  /** A function, for text that only the browser knows. */
  text: string | (() => string);
  label: string;
  showLabel?: boolean;
}

export function CopyButton({ text, label, showLabel }: CopyButtonProps): ReactNode {
  const [result, setResult] = useState<keyof typeof RESULTS | null>(null);
  useEffect(() => {
    if (!result) return;
    const timer = setTimeout(() => setResult(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [result]);

  const copy = (): void => {
    // A page that came over plain HTTP from another machine has no clipboard.
    if (!isSecureContext) return setResult("refused");
    navigator.clipboard.writeText(typeof text === "string" ? text : text()).then(
      () => setResult("copied"),
      () => setResult("refused"),
    );
  };
  const icon = result ? RESULTS[result].icon : Copy;
  return (
    <span className="relative inline-flex">
      {showLabel ? (
        <Button size="sm" icon={icon} onClick={copy}>
          {label}
        </Button>
      ) : (
        <IconButton icon={icon} label={label} onClick={copy} />
      )}
      <span aria-live="polite" className="sr-only">
        {result && RESULTS[result].word}
      </span>
    </span>
  );
}
