import type { ReactNode } from "react";
import { Button } from "./button";

/** The foot of a panel. Pages count from 1. */
export function Pager({
  page,
  pages,
  onTurn,
}: {
  page: number;
  pages: number;
  onTurn: (page: number) => void;
}): ReactNode {
  if (pages <= 1) return null;
  return (
    <nav aria-label="Pages" className="flex items-center justify-end gap-2 border-t px-4 py-2">
      <span className="mr-auto text-xs text-muted">
        Page {page} of {pages}
      </span>
      <Button size="sm" disabled={page === 1} onClick={() => onTurn(page - 1)}>
        Previous
      </Button>
      <Button size="sm" disabled={page === pages} onClick={() => onTurn(page + 1)}>
        Next
      </Button>
    </nav>
  );
}
