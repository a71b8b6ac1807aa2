import clsx from "clsx";
import type { ReactNode } from "react";

/** A command, path or name inside a sentence. */
export function Code({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <code
      className={clsx("rounded bg-subtle px-1 py-0.5 text-xs wrap-anywhere whitespace-pre-wrap text-ink", className)}
    >
      {children}
    </code>
  );
}
