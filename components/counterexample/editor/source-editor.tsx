"use client";

import { useEffect, useLayoutEffect, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { changedLines } from "@/server/projects/counterexamples/derive-edit";
import { FindBar } from "./find-bar";
import { placeIn, type Match } from "./find-text";
import type { Texts } from "./use-draft";

/** In pixels. The numbers and the marks lie behind the text area, and are placed by it. */
const LINE_HEIGHT = 20;
/** More than the tallest text area shows. */
const NUMBERS_DRAWN = 60;

function showLine(area: HTMLTextAreaElement, line: number): void {
  area.scrollTop = line * LINE_HEIGHT - area.clientHeight / 3;
}

/** A new line starts with the indentation of the one above, since Tab moves the focus and types nothing. */
function keepIndentation(event: KeyboardEvent<HTMLTextAreaElement>): void {
  const { value, selectionStart } = event.currentTarget;
  const indentation = /^[ \t]+/.exec(placeIn(value, selectionStart).before)?.[0];
  // No other way of inserting text can be undone.
  if (indentation && document.execCommand("insertText", false, `\n${indentation}`)) event.preventDefault();
}

interface SourceEditorProps {
  file: string;
  texts: Texts;
  onChange: (edited: string) => void;
}

export function SourceEditor({ file, texts: { original, edited }, onChange }: SourceEditorProps): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const findInput = useRef<HTMLInputElement>(null);
  const mark = useRef<HTMLSpanElement>(null);
  const [scroll, setScroll] = useState({ top: 0, left: 0 });
  const [match, setMatch] = useState<Match & { text: string }>();
  const { start, newEnd } = useMemo(() => changedLines(original, edited), [original, edited]);
  const lineCount = useMemo(() => edited.split("\n").length, [edited]);
  const [openingLine] = useState(original === edited ? 0 : start);
  const found = match?.text === edited ? { ...match, ...placeIn(edited, match.start) } : undefined;

  // React would copy a controlled value into the element's content as well, at every keystroke.
  useLayoutEffect(() => {
    if (area.current && area.current.value !== edited) area.current.value = edited;
  }, [edited]);
  useEffect(() => {
    if (area.current) showLine(area.current, openingLine);
  }, [openingLine]);
  useEffect(() => {
    if (!area.current || !match) return;
    area.current.setSelectionRange(match.start, match.end);
    showLine(area.current, placeIn(match.text, match.start).line);
    const { offsetLeft = 0, offsetWidth = 0 } = mark.current ?? {};
    const { clientWidth } = area.current;
    area.current.scrollLeft = offsetLeft + offsetWidth < clientWidth ? 0 : offsetLeft - clientWidth / 3;
  }, [match]);

  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.key === "Enter" && !event.nativeEvent.isComposing) keepIndentation(event);
    if (event.key !== "f" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    findInput.current?.select();
    findInput.current?.focus();
  };
  const topOf = (line: number): number => line * LINE_HEIGHT - scroll.top;
  const first = Math.floor(Math.max(0, scroll.top) / LINE_HEIGHT);
  const numbers = Array.from({ length: Math.min(NUMBERS_DRAWN, lineCount - first) }, (_, index) => first + index + 1);
  return (
    <>
      <FindBar
        text={edited}
        input={findInput}
        onFound={(next) => setMatch(next && { ...next, text: edited })}
        onLeave={() => area.current?.focus()}
      />
      <div
        className="flex h-[clamp(18rem,100dvh-26rem,60rem)] font-mono text-[13px] [tab-size:4]"
        style={{ lineHeight: `${LINE_HEIGHT}px` }}
      >
        <div
          aria-hidden
          className="relative shrink-0 overflow-hidden border-r bg-canvas"
          style={{ width: `${String(lineCount).length + 3}ch` }}
        >
          <pre className="absolute right-[1ch] text-right text-muted select-none" style={{ top: topOf(first) }}>
            {numbers.join("\n")}
          </pre>
        </div>
        <div className="relative min-w-0 flex-1 overflow-hidden">
          {original !== edited && (
            <div
              className="absolute inset-x-0 min-h-0.5 border-l-2 border-accent bg-accent-soft"
              style={{ top: topOf(start), height: (newEnd - start) * LINE_HEIGHT }}
            />
          )}
          {found && (
            <pre
              aria-hidden
              className="absolute pl-3 text-transparent"
              style={{ top: topOf(found.line), left: -scroll.left }}
            >
              {found.before}
              <span ref={mark} className="rounded-xs bg-warn-soft ring ring-warn">
                {edited.slice(found.start, found.end)}
              </span>
            </pre>
          )}
          <textarea
            ref={area}
            aria-label={`Source of ${file}`}
            wrap="off"
            spellCheck={false}
            autoCapitalize="off"
            autoCorrect="off"
            autoComplete="off"
            className="relative block size-full resize-none px-3 -outline-offset-2"
            onChange={(event) => onChange(event.target.value)}
            onScroll={({ currentTarget }) =>
              setScroll({ top: currentTarget.scrollTop, left: currentTarget.scrollLeft })
            }
            onKeyDown={onKeyDown}
          />
        </div>
      </div>
    </>
  );
}
