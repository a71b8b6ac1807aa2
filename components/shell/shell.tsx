"use client";

import clsx from "clsx";
import { Menu, X } from "lucide-react";
import { usePathname } from "next/navigation";
import { useState, type ReactNode } from "react";
import { WhoAmI } from "@/components/account/who-am-i";
import { links } from "@/components/links";
import { IconButton } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { DESTINATIONS } from "./destinations";
import { PaletteButton } from "./palette-button";
import type { Theme } from "./theme";
import { ThemeToggle } from "./theme-toggle";

/** A sidebar on a wide screen; on a narrow one, a bar with a menu. */
export function Shell({ theme, children }: { theme: Theme; children: ReactNode }): ReactNode {
  const [menuOpen, setMenuOpen] = useState(false);
  const current = `/${usePathname().split("/")[1] ?? ""}`;
  return (
    <div className="min-h-dvh lg:grid lg:grid-cols-[13rem_minmax(0,1fr)]">
      <a href="#content" className="fixed -top-20 left-2 z-50 rounded-md border bg-surface px-3 py-2 focus:top-2">
        Skip to the content
      </a>
      <header className="flex flex-wrap items-center gap-x-1 gap-y-3 border-b bg-surface p-3 lg:sticky lg:top-0 lg:h-dvh lg:content-start lg:overflow-y-auto lg:border-r lg:border-b-0">
        <Link href={links.overview} className="mr-auto flex items-center gap-2 px-1.5 text-base font-semibold">
          <img src="/icon.svg" alt="" width={22} height={22} />
          Onus
        </Link>
        <ThemeToggle initial={theme} />
        <PaletteButton />
        <IconButton
          icon={menuOpen ? X : Menu}
          label="Menu"
          aria-expanded={menuOpen}
          onClick={() => setMenuOpen(!menuOpen)}
          className="lg:hidden"
        />
        <nav aria-label="Main" className={clsx("w-full flex-col gap-0.5 lg:flex", menuOpen ? "flex" : "hidden")}>
          {DESTINATIONS.map(({ label, href, icon: Icon }) => (
            <Link
              key={href}
              href={href}
              aria-current={href === current ? "page" : undefined}
              onClick={() => setMenuOpen(false)}
              className="flex h-9 items-center gap-2.5 rounded-md px-2.5 font-medium text-muted hover:bg-subtle hover:text-ink aria-[current]:bg-subtle aria-[current]:text-ink lg:h-8"
            >
              <Icon aria-hidden size={16} />
              {label}
            </Link>
          ))}
          <WhoAmI />
        </nav>
      </header>
      <main id="content" tabIndex={-1} className="min-w-0 outline-none">
        {children}
      </main>
    </div>
  );
}
