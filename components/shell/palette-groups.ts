import { BookOpen, FolderGit2, ListChecks, Pilcrow, type LucideIcon } from "lucide-react";
import { links } from "@/components/links";
import { runTerm, type Term } from "@/components/ui/vocabulary";
import type { Matches } from "@/server/api/palette";
import { wordsInContext, type StandardRef } from "@/server/standards/provision-ref";
import { DESTINATIONS } from "./destinations";

export interface PaletteGroup {
  heading: string;
  items: { href: string; icon: LucideIcon; label: string; detail?: string; term?: Term }[];
}

/** The project whose screen is open, with the standards that it binds. */
export interface Here {
  id: string;
  name: string;
  standards: readonly StandardRef[];
}

export function paletteGroups(text: string, matches: Matches | undefined, here?: Here): PaletteGroup[] {
  const { projects = [], runs = [], standards = [], provisions = [] } = matches ?? {};
  const typed = text.trim().toLowerCase();
  const groups: PaletteGroup[] = [
    { heading: "Go to", items: DESTINATIONS.filter(({ label }) => label.toLowerCase().startsWith(typed)) },
    {
      heading: "Projects",
      items: projects.map(({ id, name, path }) => ({
        href: links.project(id),
        icon: FolderGit2,
        label: name,
        detail: path,
      })),
    },
    {
      heading: "Standards",
      items: standards.map((each) => ({
        href: links.standard(each),
        icon: BookOpen,
        label: `${each.id} ${each.revision}`,
        detail: each.title,
      })),
    },
    {
      heading: "Runs",
      items: runs.map(({ id, request, projectName, ...outcome }) => ({
        href: links.run(id),
        icon: ListChecks,
        label: request,
        detail: `${projectName} · ${id}`,
        term:
          outcome.verdict || outcome.gate || outcome.regressions > 0
            ? runTerm({ state: "FINISHED", ...outcome })
            : undefined,
      })),
    },
    {
      heading: `Provisions in ${here?.name}`,
      items: provisions.flatMap(({ standard, modality, name, label, text: detail }) =>
        modality && here?.standards.some(({ id, revision }) => id === standard.id && revision === standard.revision)
          ? {
              href: links.projectProvision(here.id, { provision: name, standard: standard.id }),
              icon: Pilcrow,
              label,
              detail,
            }
          : [],
      ),
    },
    {
      heading: "Provisions",
      items: provisions.map((hit) => ({
        href: links.provision(hit),
        icon: Pilcrow,
        label: `${hit.label} · ${hit.standard.id} ${hit.standard.revision}`,
        detail: wordsInContext(hit),
      })),
    },
  ];
  return groups.filter(({ items }) => items.length > 0);
}
