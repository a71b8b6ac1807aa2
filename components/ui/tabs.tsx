"use client";

import { Tabs as Primitive } from "radix-ui";
import type { ReactNode } from "react";
import { Link } from "./link";

const ROW = "relative flex gap-1 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]";
const TAB =
  "flex h-9 shrink-0 items-center gap-1.5 border-b-2 border-transparent px-2.5 font-medium text-muted -outline-offset-2 hover:text-ink data-[state=active]:border-accent data-[state=active]:text-ink";

export interface Tab<T extends string> {
  id: T;
  label: string;
  /** A count or an icon after the label. */
  badge?: ReactNode;
}

interface TabsProps<T extends string> {
  label: string;
  tabs: readonly Tab<T>[];
  value: T;
  onChange: (id: T) => void;
  /** The content of the selected tab. */
  children: ReactNode;
}

/** On a phone the row scrolls. `scrollIntoView` would move the page too. */
function reveal(tab: HTMLElement | null): void {
  const row = tab?.parentElement;
  if (tab && row) row.scrollLeft = tab.offsetLeft - (row.clientWidth - tab.offsetWidth) / 2;
}

export function Tabs<T extends string>({ label, tabs, value, onChange, children }: TabsProps<T>): ReactNode {
  return (
    <Primitive.Root
      value={value}
      onValueChange={(chosen) => onChange(tabs.find(({ id }) => id === chosen)?.id ?? value)}
      className="min-w-0"
    >
      <Primitive.List aria-label={label} className={ROW}>
        {tabs.map(({ id, label, badge }) => (
          <Primitive.Trigger key={id} value={id} ref={id === value ? reveal : undefined} className={TAB}>
            {label}
            {badge !== undefined && <span className="text-xs font-normal text-muted tabular-nums">{badge}</span>}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      <Primitive.Content value={value} className="mt-4">
        {children}
      </Primitive.Content>
    </Primitive.Root>
  );
}

interface LinkTabsProps {
  label: string;
  tabs: readonly (Tab<string> & { href: string })[];
  value: string;
}

/** Tabs that are screens, each with its own address. */
export function LinkTabs({ label, tabs, value }: LinkTabsProps): ReactNode {
  return (
    <nav aria-label={label} className={`${ROW} max-sm:gap-0`}>
      {tabs.map(({ id, label, href }) => (
        <Link
          key={id}
          href={href}
          className={`${TAB} max-sm:px-1.5`}
          {...(id === value && { ref: reveal, "aria-current": "page", "data-state": "active" })}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
