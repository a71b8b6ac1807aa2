import clsx from "clsx";
import type { ReactNode } from "react";
import { spelledOut } from "@/server/platform/words";
import type { DiffLine } from "./diff-lines";

/** A sign as well as a colour. */
const LOOKS = {
  kept: { Text: "span", sign: "", row: "text-muted", mark: "" },
  gap: { Text: "span", sign: "⋮", row: "bg-subtle text-muted", mark: "" },
  removed: { Text: "del", sign: "−", row: "bg-bad-soft", mark: "bg-bad/25" },
  added: { Text: "ins", sign: "+", row: "bg-good-soft", mark: "bg-good/25" },
} as const;

function Line({ line: { kind, number, text, changed }, numbered }: { line: DiffLine; numbered: boolean }): ReactNode {
  const { Text, sign, row, mark } = LOOKS[kind];
  const [start, end] = changed ?? [0, 0];
  return (
    <div className={clsx("flex pr-2", row)}>
      {numbered && <span className="w-[5ch] shrink-0 text-right text-muted select-none">{number}</span>}
      <span aria-hidden className="w-[3ch] shrink-0 text-center select-none">
        {sign}
      </span>
      <Text className="min-w-0 wrap-anywhere whitespace-pre-wrap no-underline">
        {spelledOut(text.slice(0, start))}
        <span className={clsx("rounded-xs", mark)}>{spelledOut(text.slice(start, end))}</span>
        {spelledOut(text.slice(end))}
      </Text>
    </div>
  );
}

interface EditDiffProps {
  file: string;
  /** Where the edit lies in the file. Without it, the lines have no numbers. */
  line?: number;
  lines: DiffLine[];
}

export function EditDiff({ file, line, lines }: EditDiffProps): ReactNode {
  return (
    <div className="min-w-0 overflow-hidden rounded-md border bg-surface font-mono text-xs leading-5 text-ink">
      <p className="border-b bg-canvas px-2.5 py-1 wrap-anywhere text-muted">
        {spelledOut(file)}
        {line !== undefined && `:${line}`}
      </p>
      <div
        role="group"
        aria-label={`Edit to ${file}`}
        tabIndex={0}
        className="max-h-80 overflow-y-auto [tab-size:4] -outline-offset-2"
      >
        {lines.map((each, index) => (
          <Line key={index} line={each} numbered={line !== undefined} />
        ))}
      </div>
    </div>
  );
}
