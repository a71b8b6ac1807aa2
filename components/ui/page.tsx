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

function Header({ title, crumbs, description, actions, level }: PageHeaderProps & { level: 1 | 2 }): ReactNode {
  const Title = `h${level}` as const;
  return (
    <header
      className={clsx("flex flex-wrap gap-x-6 gap-y-3", level === 1 || description ? "items-end" : "items-center")}
    >
      <div className="min-w-0 flex-1 basis-72">
        {crumbs && (
          <nav
            aria-label={level === 1 ? "Breadcrumb" : "Back to"}
            className="mb-1 flex flex-wrap items-center gap-1 text-xs text-muted"
          >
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
        <Title className={clsx("font-semibold tracking-tight wrap-anywhere", level === 1 ? "text-xl" : "text-base")}>
          {title}
        </Title>
        {description && <div className="mt-1 wrap-anywhere text-muted">{description}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </header>
  );
}

export function PageHeader(props: PageHeaderProps): ReactNode {
  return <Header {...props} level={1} />;
}

/** For a screen under a project's header and tabs. */
export function ScreenHeader(props: PageHeaderProps): ReactNode {
  return <Header {...props} level={2} />;
}
