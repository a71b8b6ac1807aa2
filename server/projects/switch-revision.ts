import { InputError } from "@/server/platform/errors";
import type { Provision } from "@/server/standards/document";
import { excerptOf, type Excerpt, type StandardRef } from "@/server/standards/provision-ref";
import { diffRevisions } from "@/server/standards/revisions/diff";
import { pairProvisions, type Pair } from "@/server/standards/revisions/pair";
import type { Standard } from "@/server/standards/standard";
import { loadStandard, loadStandardWith } from "@/server/standards/store/standards";
import { addTo } from "@/server/standards/text";
import { editsOnChange, planSwitch, type Fate } from "./config/carry-over";
import type { ConfigEdit } from "./config/config-file";
import { entriesOf, isInScope, lookUpName } from "./config/entries";
import { withoutPin } from "./config/pin";
import { combinedCorrections } from "./governing";
import { loadProject, type LoadedProject } from "./load-project";
import type { Project } from "./project";

/** The titles of the project's entries that it affects. Absent without a project. */
type Affecting<T> = T & { bindings?: string[] };

export interface StandardDiff {
  added: Affecting<Excerpt>[];
  removed: Affecting<Excerpt>[];
  changed: Affecting<{ before: Excerpt; after: Excerpt }>[];
  moved: Affecting<{ before: Excerpt; after: Excerpt }>[];
  unchanged: number;
}

async function loadFor({ correctionsFile }: LoadedProject, ref: StandardRef): Promise<Standard> {
  return loadStandardWith(ref, await combinedCorrections(correctionsFile, ref));
}

/** Which entries name each provision. A section also stands for whatever the other revision puts there. */
function entriesOn({ config }: LoadedProject, before: Standard, after: Standard): Map<Provision, string[]> {
  const titles = new Map<Provision, string[]>();
  const isOnNew = config.standards.some(({ id, revision }) => id === after.id && revision === after.revision);
  const pairs = new Map(pairProvisions(before, after).map((pair) => [pair.before, pair.after]));
  for (const entry of entriesOf(config)) {
    const own = (isOnNew ? [after, before] : [before, after]).find((standard) => isInScope(entry, standard));
    for (const name of own ? entry.names : []) {
      const { section, provisions } = lookUpName(name, own ?? before);
      const heirs = section !== null && own === before ? provisions.flatMap((each) => pairs.get(each) ?? []) : [];
      const newcomers = [...new Set(heirs.map((heir) => heir.section))].flatMap((number) => after.within(number));
      for (const provision of [...provisions, ...newcomers]) addTo(titles, provision, entry.title);
    }
  }
  return titles;
}

export interface DiffRequest {
  id: string;
  from: string;
  to: string;
  /** A project's root. */
  project?: Project;
  actor: string;
}

export async function standardDiff({ id, from, to, project: given, actor }: DiffRequest): Promise<StandardDiff> {
  const project = given === undefined ? null : await loadProject(given, actor);
  if (project && !project.config.standards.some((bound) => bound.id === id))
    throw new InputError(`The project does not bind ${id}.`);
  const load = (revision: string): Promise<Standard> =>
    project ? loadFor(project, { id, revision }) : loadStandard({ id, revision });
  const [before, after] = [await load(from), await load(to)];
  const { added, removed, changed, moved, unchanged } = diffRevisions(before, after);
  const titles = project && entriesOn(project, before, after);
  const affecting = (...provisions: Provision[]): { bindings?: string[] } =>
    titles ? { bindings: [...new Set(provisions.flatMap((each) => titles.get(each) ?? []))] } : {};
  const both = (pair: Pair): StandardDiff["moved"][number] => ({
    before: excerptOf(before, pair.before),
    after: excerptOf(after, pair.after),
    ...affecting(pair.before, pair.after),
  });
  return {
    added: added.map((each) => ({ ...excerptOf(after, each), ...affecting(each) })),
    removed: removed.map((each) => ({ ...excerptOf(before, each), ...affecting(each) })),
    changed: changed.map(both),
    moved: moved.map(both),
    unchanged,
  };
}

/** Null when binding `to` replaces no other revision. */
async function planFor(project: LoadedProject, to: StandardRef): Promise<{ from: StandardRef; fates: Fate[] } | null> {
  const from = project.config.standards.find(({ id, revision }) => id === to.id && revision !== to.revision);
  return from ? { from, fates: planSwitch(project, from, await loadFor(project, to)) } : null;
}

export interface SwitchPlan {
  carried: { title: string; renamed: { from: string; to: string }[] }[];
  flagged: { title: string; reason: string }[];
}

export async function switchPlan(project: Project, to: StandardRef, actor: string): Promise<SwitchPlan> {
  const { fates = [] } = (await planFor(await loadProject(project, actor, {}), to)) ?? {};
  return {
    carried: fates
      .filter(({ flag }) => flag === null)
      .map(({ entry, names }) => ({
        title: entry.title,
        renamed: entry.names
          .map(({ text }, place) => ({ from: withoutPin(text), to: withoutPin(names?.[place] ?? text) }))
          .filter((each) => each.from !== each.to),
      })),
    flagged: fates.flatMap(({ entry, flag }) => (flag === null ? [] : [{ title: entry.title, reason: flag }])),
  };
}

/** What binding `to` must do to the entries that were written for what was bound before. */
export async function editsForBinding(
  project: LoadedProject,
  to: StandardRef,
  carryOver: boolean,
): Promise<ConfigEdit[]> {
  const plan = await planFor(project, to);
  return editsOnChange(project, plan?.from, plan && carryOver ? { fates: plan.fates, to } : undefined);
}
