"use client";

import { useRef, type ReactNode, type RefObject } from "react";
import { Pager } from "./pager";
import { useUrlState } from "./use-url-state";

const ROWS_PER_PAGE = 50;

interface Pages<T> {
  shown: T[];
  /** For the element that comes into view when the page is turned. */
  top: RefObject<HTMLDivElement | null>;
  pager: ReactNode;
}

/** The page of `rows` that the URL asks for. */
export function usePages<T>(rows: readonly T[]): Pages<T> {
  const [asked, setPage] = useUrlState("page");
  const top = useRef<HTMLDivElement>(null);
  const pages = Math.ceil(rows.length / ROWS_PER_PAGE);
  const page = Math.max(1, Math.min(Math.trunc(Number(asked)) || 1, pages));
  const turnTo = (next: number): void => {
    setPage(next > 1 ? String(next) : null);
    top.current?.scrollIntoView({ block: "center" });
  };
  const pager = <Pager page={page} pages={pages} onTurn={turnTo} />;
  return { shown: rows.slice((page - 1) * ROWS_PER_PAGE, page * ROWS_PER_PAGE), top, pager };
}
