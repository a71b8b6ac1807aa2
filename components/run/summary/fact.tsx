import clsx from "clsx";
import type { ReactNode } from "react";

/** One named value in the verdict's card. */
export function Fact({
  name,
  className,
  children,
}: {
  name: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={clsx("min-w-0", className)}>
      <dt className="text-xs text-muted">{name}</dt>
      <dd className="mt-1 flex flex-wrap items-center gap-x-2 gap-y-1">{children}</dd>
    </div>
  );
}
