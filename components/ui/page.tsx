import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "./link";

/** A screen's margins, and the space between its blocks. */
export function Page({ wide, children }: { wide?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className={clsx("mx-auto flex w-full flex-col gap-5 p-4 md:px-8 md:py-6", wide ? "max-w-420" : "max-w-304")}>
      {children}
    </div>
  );
}

interface PageHeaderProps {
  title: ReactNode;
  /** The screens above this one. */
  crumbs?: { label: string; href: string }[];
  description?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, crumbs, description, actions }: PageHeaderProps): ReactNode {
  return (
    <header className="flex flex-wrap items-end gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-72">
        {crumbs && (
          <nav aria-label="Breadcrumb" className="mb-1 flex flex-wrap items-center gap-1 text-xs text-muted">
            {crumbs.map(({ label, href }) => (
              <span key={href} className="flex min-w-0 items-center gap-1">
                <Link href={href} className="truncate hover:text-ink hover:underline">
                  {label}
                </Link>
                <ChevronRight aria-hidden size={12} />
              </span>
            ))}
          </nav>
        )}
        <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
        {description && <div className="mt-1 wrap-anywhere text-muted">{description}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </header>
  );
}
