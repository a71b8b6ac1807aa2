"use client";

import { Monitor, Moon, Sun, type LucideIcon } from "lucide-react";
import { useState, type ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { THEME_COOKIE, type Theme } from "./theme";

const YEAR_SECONDS = 365 * 24 * 3600;
const THEMES: Record<Theme, { icon: LucideIcon; next: Theme }> = {
  system: { icon: Monitor, next: "dark" },
  dark: { icon: Moon, next: "light" },
  light: { icon: Sun, next: "system" },
};

export function ThemeToggle({ initial }: { initial: Theme }): ReactNode {
  const [theme, setTheme] = useState(initial);
  const { icon, next } = THEMES[theme];
  const advance = (): void => {
    document.documentElement.dataset.theme = next;
    document.cookie = `${THEME_COOKIE}=${next}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
    setTheme(next);
  };
  return <IconButton icon={icon} label={`Theme: ${theme}. Switch to ${next}`} onClick={advance} />;
}
