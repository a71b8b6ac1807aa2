import {
  BookOpen,
  FlaskConical,
  FolderGit2,
  GitFork,
  LayoutDashboard,
  ListChecks,
  ScrollText,
  Settings,
  SquareKanban,
  type LucideIcon,
} from "lucide-react";
import { links } from "@/components/links";

/** The navigation's entries, which the palette offers too. */
export const DESTINATIONS: { label: string; href: string; icon: LucideIcon }[] = [
  { label: "Overview", href: links.overview, icon: LayoutDashboard },
  { label: "Projects", href: links.projects, icon: FolderGit2 },
  { label: "Runs", href: links.runs, icon: ListChecks },
  { label: "Boards", href: links.boards, icon: SquareKanban },
  { label: "Topologies", href: links.topologies(), icon: GitFork },
  { label: "Standards", href: links.standards, icon: BookOpen },
  { label: "Audit", href: links.audit, icon: ScrollText },
  { label: "Examples", href: links.examples, icon: FlaskConical },
  { label: "Settings", href: links.settings, icon: Settings },
];
