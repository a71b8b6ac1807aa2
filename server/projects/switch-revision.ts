import { InputError } from "@/server/platform/errors";
import { plural } from "@/server/platform/words";
import { correctionId } from "@/server/standards/corrections/identity";
import type { Provision } from "@/server/standards/document";
import {
  excerptOf,
  isSameStandard,
  standardName,
  type Excerpt,
  type StandardRef,
} from "@/server/standards/provision-ref";
import { diffRevisions } from "@/server/standards/revisions/diff";
import { pairProvisions, type Pair } from "@/server/standards/revisions/pair";
import type { Standard } from "@/server/standards/standard";
import { isOneText, loadStandard, loadStandardWith } from "@/server/standards/store/standards";
import { addTo } from "@/server/standards/text";
import { editsOnChange, planSwitch, type Fate } from "./config/carry-over";
import type { BoundStandard, ProjectConfig } from "./config/config";
import type { ConfigEdit } from "./config/config-file";
import { entriesOf, isInScope, lookUpName } from "./config/entries";
import { withoutPin } from "./config/pin";
import { combinedCorrections } from "./governing";
import { citationsOf, loadProject, type LoadedProject } from "./load-project";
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
  const isOnNew = config.standards.some((bound) => isSameStandard(bound, after));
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
  /** The id of `to`, where that is another standard. */
  toId?: string;
  /** A project's root. */
  project?: Project;
  actor: string;
}

export async function standardDiff(request: DiffRequest): Promise<StandardDiff> {
  const { id, from, to, toId = id, project: given, actor } = request;
  const project = given === undefined ? null : await loadProject(given, actor);
  if (project && !project.config.standards.some((bound) => bound.id === id || bound.id === toId))
    throw new InputError(`The project does not bind ${[...new Set([id, toId])].join(" or ")}.`);
  const load = (ref: StandardRef): Promise<Standard> => (project ? loadFor(project, ref) : loadStandard(ref));
  const [before, after] = [await load({ id, revision: from }), await load({ id: toId, revision: to })];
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

/** A standard to bind. It replaces another revision of its id, or the bound standard that `replaces` names. */
export interface Switch {
  standard: StandardRef;
  replaces?: string;
}

export function replacedBy({ standards }: ProjectConfig, { standard, replaces }: Switch): BoundStandard | undefined {
  const rival = standards.find(({ id, revision }) => id === standard.id && revision !== standard.revision);
  if (replaces === undefined || replaces === standard.id) return rival;
  const replaced = standards.find(({ id }) => id === replaces);
  if (!replaced) throw new InputError(`The project does not bind ${replaces}.`);
  if (rival) throw new InputError(`The project also binds ${standardName(rival)}. Switch or unbind that first.`);
  return replaced;
}

/** Null when nothing is replaced. */
async function planFor(project: LoadedProject, wanted: Switch): Promise<{ from: StandardRef; fates: Fate[] } | null> {
  const from = replacedBy(project.config, wanted);
  return from ? { from, fates: planSwitch(project, from, await loadFor(project, wanted.standard)) } : null;
}

/** What the project has for `from` outside its entries, and that a switch cannot take along. */
async function leftBehind(project: LoadedProject, from: StandardRef, to: StandardRef): Promise<string[]> {
  const inForce = new Set((await combinedCorrections(project.correctionsFile, to)).map(correctionId));
  const corrections = (await combinedCorrections(project.correctionsFile, from)).filter(
    (each) => !inForce.has(correctionId(each)),
  );
  const annotations = (await isOneText(from, to))
    ? []
    : (await citationsOf(project)).cited.filter(({ provisions }) =>
        provisions.some(({ standard }) => isSameStandard(standard, from)),
      );
  const [old, next] = [standardName(from), standardName(to)];
  return [
    corrections.length > 0 && `${next} lacks ${plural(corrections.length, "correction")} made to ${old}.`,
    annotations.length > 0 &&
      `The source cites ${old} in ${plural(annotations.length, "annotation")}, which a switch does not edit.`,
  ].filter((each) => each !== false);
}

export interface SwitchPlan {
  carried: { title: string; renamed: { from: string; to: string }[] }[];
  flagged: { title: string; reason: string }[];
  cautions: string[];
}

export async function switchPlan(given: Project, wanted: Switch, actor: string): Promise<SwitchPlan> {
  const project = await loadProject(given, actor, {});
  const { from, fates = [] } = (await planFor(project, wanted)) ?? {};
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
    cautions: from ? await leftBehind(project, from, wanted.standard) : [],
  };
}

/** What a binding must do to the entries that were written for what was bound before. */
export async function editsForBinding(
  project: LoadedProject,
  wanted: Switch,
  carryOver: boolean,
): Promise<ConfigEdit[]> {
  const plan = await planFor(project, wanted);
  return editsOnChange(project, plan?.from, plan && carryOver ? { fates: plan.fates, to: wanted.standard } : undefined);
}
