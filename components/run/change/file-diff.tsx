"use client";

import "react-diff-view/style/index.css";
import "./diff.css";
import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Decoration, Diff, Hunk } from "react-diff-view";
import { Badge } from "@/components/ui/badge";
import type { FilePatch } from "./split-diff";

/** A longer diff starts folded, and is not drawn until it is opened. */
const MOST_LINES_OPEN = 500;

export function FileDiff({ file, isTest }: { file: FilePatch; isTest: boolean }): ReactNode {
  const { path, kind, remark, hunks, insertions, deletions } = file;
  const [open, setOpen] = useState(insertions + deletions <= MOST_LINES_OPEN);
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        className="flex w-full items-center gap-2 px-3 py-2 text-left -outline-offset-2 hover:bg-canvas"
        onClick={() => setOpen(!open)}
      >
        <ChevronRight
          aria-hidden
          size={14}
          className={open ? "shrink-0 rotate-90 text-muted" : "shrink-0 text-muted"}
        />
        <code className="min-w-0 text-xs font-medium wrap-anywhere">{path}</code>
        {kind !== "modified" && <Badge>{kind}</Badge>}
        {isTest && <Badge tone="warn">test</Badge>}
        <span className="ml-auto font-mono text-xs whitespace-nowrap">
          <span className="text-good">+{insertions}</span> <span className="text-bad">−{deletions}</span>
        </span>
      </button>
      {open && remark && <p className="border-t px-4 py-2 text-muted">{remark}</p>}
      {open && hunks.length > 0 && (
        <Diff viewType="unified" diffType="modify" hunks={hunks} className="run-diff">
          {(shown) =>
            shown.flatMap((hunk) => [
              <Decoration key={`above ${hunk.content}`}>
                <p className="truncate bg-subtle px-4 py-1 text-muted">{hunk.content}</p>
              </Decoration>,
              <Hunk key={hunk.content} hunk={hunk} />,
            ])
          }
        </Diff>
      )}
    </li>
  );
}
