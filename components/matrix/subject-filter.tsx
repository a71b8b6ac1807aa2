"use client";

import type { ReactNode } from "react";
import { indexBy } from "@/server/platform/collections";
import type { Matrix } from "@/server/projects/matrix/matrix";
import { NO_SUBJECT, setFilters, subjectsIn } from "./filters";

const COMMONEST = 8;

/** Several can be chosen, since syntax cannot tell that "an endpoint" covers a client. */
export function SubjectFilter({ matrix, chosen }: { matrix: Matrix; chosen: readonly string[] }): ReactNode {
  const rows = indexBy(matrix.rows, subjectsIn);
  const countOf = (subject: string): number => rows.get(subject)?.length ?? 0;
  const named = [...rows.keys()].filter((each) => each !== NO_SUBJECT).sort((a, b) => countOf(b) - countOf(a));
  if (named.length < 2 && chosen.length === 0) return null;
  const offered = new Set([...named.slice(0, COMMONEST), ...chosen, ...(rows.has(NO_SUBJECT) ? [NO_SUBJECT] : [])]);
  const toggle = (subject: string): void => {
    const others = chosen.filter((each) => each !== subject);
    setFilters({ subject: (others.length < chosen.length ? others : [...chosen, subject]).join(",") });
  };
  return (
    <div role="group" aria-label="Subject" className="flex w-full flex-wrap items-center gap-1.5 text-xs">
      <span className="mr-1 text-muted">Subject</span>
      {[...offered].map((subject) => (
        <button
          key={subject}
          type="button"
          aria-pressed={chosen.includes(subject)}
          className="min-h-6 rounded-md border px-2 wrap-anywhere hover:bg-subtle aria-pressed:border-accent aria-pressed:bg-accent-soft"
          onClick={() => toggle(subject)}
        >
          {subject === NO_SUBJECT ? "none named" : subject}{" "}
          <span className="text-muted tabular-nums">{countOf(subject)}</span>
        </button>
      ))}
    </div>
  );
}
