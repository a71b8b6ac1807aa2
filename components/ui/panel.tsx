import clsx from "clsx";
import { useId, type ComponentProps, type ReactNode } from "react";

export function Card({ className, ...rest }: ComponentProps<"div">): ReactNode {
  return <div className={clsx("min-w-0 rounded-lg border bg-surface", className)} {...rest} />;
}

interface PanelProps {
  title: ReactNode;
  count?: number;
  description?: ReactNode;
  actions?: ReactNode;
  /** Without it the content runs to the edges, as rows and tables want. */
  padded?: boolean;
  className?: string;
  children: ReactNode;
}

/** A titled card, and a region that goes by its title. */
export function Panel({ title, count, description, actions, padded, className, children }: PanelProps): ReactNode {
  const titleId = useId();
  return (
    <section aria-labelledby={titleId} className={clsx("min-w-0 rounded-lg border bg-surface", className)}>
      <div className="flex min-h-11 flex-wrap items-center gap-x-3 gap-y-2 border-b px-4 py-2">
        <div className={clsx("min-w-0 flex-1", description ? "basis-56" : "basis-32")}>
          <div className="flex items-baseline gap-2">
            <h2 id={titleId} className="font-semibold wrap-anywhere">
              {title}
            </h2>
            {count !== undefined && <span className="text-xs text-muted tabular-nums">{count}</span>}
          </div>
          {description && <p className="text-xs text-muted">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {padded ? <div className="p-4">{children}</div> : children}
    </section>
  );
}
