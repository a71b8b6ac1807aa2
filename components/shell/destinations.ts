import {
  BookOpen,
  FlaskConical,
  FolderGit2,
  LayoutDashboard,
  ListChecks,
  ScrollText,
  Settings,
  type LucideIcon,
} from "lucide-react";
import { links } from "@/components/links";

/** The navigation's entries, which the palette offers too. */
export const DESTINATIONS: { label: string; href: string; icon: LucideIcon }[] = [
  { label: "Overview", href: links.overview, icon: LayoutDashboard },
  { label: "Projects", href: links.projects, icon: FolderGit2 },
  { label: "Runs", href: links.runs, icon: ListChecks },
  { label: "Standards", href: links.standards, icon: BookOpen },
  { label: "Audit", href: links.audit, icon: ScrollText },
  { label: "Examples", href: links.examples, icon: FlaskConical },
  { label: "Settings", href: links.settings, icon: Settings },
];
