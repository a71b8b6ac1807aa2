import { BookOpen, FolderGit2, ListChecks, Pilcrow, SquareKanban, type LucideIcon } from "lucide-react";
import { links } from "@/components/links";
import { runTerm, type Term } from "@/components/ui/vocabulary";
import type { Matches } from "@/server/api/palette";
import type { MissionName } from "@/server/boards/mission-names";
import { matcher } from "@/server/projects/suites/matches";
import { wordsInContext, type StandardRef } from "@/server/standards/provision-ref";
import { DESTINATIONS } from "./destinations";

const MOST_MISSIONS = 6;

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

/** `missions` are all that there are, and are searched here. */
export function paletteGroups(
  text: string,
  found: Partial<Matches> & { missions?: MissionName[] },
  here?: Here,
): PaletteGroup[] {
  const { projects = [], runs = [], standards = [], provisions = [], missions = [] } = found;
  const matches = matcher(text);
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
      heading: "Missions",
      items: missions
        .filter(({ title, slug, projectName }) => matches(`${title} ${slug} ${projectName}`))
        .slice(0, MOST_MISSIONS)
        .map(({ projectId, projectName, slug, title }) => ({
          href: links.board(projectId, { mission: slug }),
          icon: SquareKanban,
          label: title,
          detail: `${projectName} · ${slug}`,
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
