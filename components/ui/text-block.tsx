import clsx from "clsx";
import type { ReactNode } from "react";
import { spelledOut } from "@/server/platform/words";

/** Output or JSON, as it was written. It takes the focus, so that a keyboard can scroll it. */
export function TextBlock({
  label,
  className,
  children,
}: {
  label: string;
  className?: string;
  children: string;
}): ReactNode {
  return (
    <pre
      role="group"
      aria-label={label}
      tabIndex={0}
      className={clsx(
        "overflow-auto p-3 text-xs leading-5 wrap-anywhere whitespace-pre-wrap -outline-offset-2",
        className,
      )}
    >
      {/* A progress bar redraws itself with a lone carriage return. */}
      {spelledOut(children.replace(/\r\n?/g, "\n"))}
    </pre>
  );
}
