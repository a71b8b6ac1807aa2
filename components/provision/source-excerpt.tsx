import type { ReactNode } from "react";
import { spelledOut } from "@/server/platform/words";
import { nameWords } from "@/server/projects/suites/name-words";
import { termOf } from "@/server/projects/suites/terms";

interface SourceExcerptProps {
  file: string;
  line: number;
  /** Left out where it may not be shown, or has yet to load. */
  text?: string | null;
  /** The words to mark, as `termOf` gives them. */
  terms?: readonly string[];
}

function marked(text: string, terms: ReadonlySet<string | null>): ReactNode[] {
  const words = nameWords(text).filter((word) => terms.has(termOf(word.text)));
  return [
    ...words.flatMap(({ start, end }, at) => [
      text.slice(words[at - 1]?.end ?? 0, start),
      <mark key={start} className="rounded-xs bg-accent/15 text-ink">
        {text.slice(start, end)}
      </mark>,
    ]),
    text.slice(words.at(-1)?.end ?? 0),
  ];
}

/** Numbered lines of a file, with the words that they share with a provision marked. */
export function SourceExcerpt({ file, line, text, terms }: SourceExcerptProps): ReactNode {
  const lines = text ? spelledOut(text).split("\n") : [];
  const indent = Math.min(...lines.map((each) => each.search(/\S/)).filter((column) => column >= 0));
  const wanted = new Set(terms);
  return (
    <div className="min-w-0 overflow-hidden rounded-md border bg-surface font-mono text-xs leading-5">
      <p className="bg-canvas px-2.5 py-1 wrap-anywhere text-muted">
        {spelledOut(file)}:{line}
        {lines.length > 1 && `–${line + lines.length - 1}`}
      </p>
      {lines.length > 0 && (
        <div
          role="group"
          aria-label={`Source at ${file}:${line}`}
          tabIndex={0}
          className="max-h-160 overflow-y-auto border-t py-1 [tab-size:4] -outline-offset-2"
        >
          {lines.map((each, index) => (
            <div key={index} className="flex">
              <span className="w-[7ch] shrink-0 pr-[2ch] text-right text-muted select-none">{line + index}</span>
              <span className="min-w-0 pr-2 wrap-anywhere whitespace-pre-wrap">
                {marked(each.slice(indent), wanted)}
              </span>
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
