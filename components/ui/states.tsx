"use client";

import { Archive, CircleAlert, RotateCw, SearchX, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { errorText, httpStatusOf } from "@/components/trpc";
import { speaksOfArchive } from "@/server/audit/archive-words";
import { Button, ButtonLink } from "./button";

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-col items-center px-4 py-9 text-center">
      {Icon && <Icon aria-hidden size={20} className="mb-2 text-muted" />}
      <p className="font-medium">{title}</p>
      {children && <div className="mt-1 max-w-md wrap-anywhere text-muted">{children}</div>}
      {action && <div className="mt-4 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

export function Loading({ rows = 3 }: { rows?: number }): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="flex animate-pulse flex-col gap-4 p-4">
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className="h-4 rounded bg-line" style={{ width: `${85 - (row % 3) * 20}%` }} />
      ))}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: { message: string }; onRetry?: () => unknown }): ReactNode {
  const missing = httpStatusOf(error) === 404;
  if (missing && speaksOfArchive(error.message))
    return (
      <EmptyState
        icon={Archive}
        title="This run was archived"
        action={<ButtonLink href={links.openExport}>Open an export</ButtonLink>}
      >
        {error.message}
      </EmptyState>
    );
  const retry = onRetry && !missing && (
    <Button icon={RotateCw} onClick={() => void onRetry()}>
      Try again
    </Button>
  );
  return (
    <div role="alert">
      <EmptyState
        icon={missing ? SearchX : CircleAlert}
        title={missing ? "Not found" : "This did not load"}
        action={retry}
      >
        {errorText(error)}
      </EmptyState>
    </div>
  );
}

/** What a query's result offers to the states above. */
export interface Loadable<T> {
  data: T | undefined;
  error: { message: string } | null;
  refetch: () => unknown;
}

interface LoadedProps<T> {
  query: Loadable<T>;
  rows?: number;
  children: (data: T) => ReactNode;
}

/** A query's loading and error states. What has loaded stays up if a later refresh fails. */
export function Loaded<T>({ query, rows, children }: LoadedProps<T>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : <Loading rows={rows} />;
}
