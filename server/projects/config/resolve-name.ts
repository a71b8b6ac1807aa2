import { distinctTitle } from "@/server/standards/naming/titles";
import type { StandardRef } from "@/server/standards/provision-ref";
import { wordingOf } from "@/server/standards/revisions/pair";
import type { Standard } from "@/server/standards/standard";
import { isInScope, looseKeyOf, lookUpName, sectionsNamed, type Entry, type Name, type Named } from "./entries";
import { splitPin } from "./pin";

/** A standard that is bound, or once was. */
export interface Source extends StandardRef {
  /** Null where it cannot be read. */
  standard: Standard | null;
}

/** What the names in `onus.json` are read against. */
export interface Library {
  standards: readonly Standard[];
  /** By `looseKeyOf`: what was bound when a name was written, where that is not what is bound now. */
  origins?: ReadonlyMap<string, readonly Source[]>;
}

export type Resolution =
  | ({ standard: Standard; cause?: undefined } & Named)
  | {
      /** Why it binds nothing. */
      cause: string;
      /** Its provision was dismissed, so nothing that should be judged is left out. */
      dismissed?: true;
      /** The extraction set its provision aside, which no reviewer has confirmed. */
      setAside?: true;
    };

const nameOf = ({ id, revision }: StandardRef): string => `${id} ${revision}`;

export function holds(name: Name, standard: Standard): boolean {
  return lookUpName(name, standard).records.length > 0;
}

/** Those of `sources` that the name may stand for something in. */
export function holdersAmong(sources: readonly Source[], entry: Entry, name: Name): Source[] {
  return sources.filter((each) => isInScope(entry, each) && (!each.standard || holds(name, each.standard)));
}

export function originOf({ origins }: Library, entry: Entry, name: Name): readonly Source[] | undefined {
  return origins?.size ? origins.get(looseKeyOf(entry, name) ?? "") : undefined;
}

/** The bound standard in which a name still means what it meant in `source`. */
function heirOf(source: Source, name: Name, bound: readonly Standard[]): Standard | undefined {
  const words = (standard: Standard): string => lookUpName(name, standard).provisions.map(wordingOf).join("\n");
  const then = source.standard && words(source.standard);
  return bound.find((each) => each.name === nameOf(source)) ?? bound.find((each) => then && words(each) === then);
}

function whyNotFound(name: Name, shown: string, standards: readonly Standard[]): string {
  const { plain, pin } = splitPin(name.text);
  const changed = standards.find((each) => pin && holds({ ...name, text: plain }, each));
  const moved = standards
    .flatMap(({ document }) => (pin ? document.provisions : []))
    .find(({ instanceId }) => splitPin(instanceId).pin === pin);
  const advice = `${moved ? `, which are now those of "${moved.label}"` : ""}; read it, and choose it again`;
  if (changed) return `${shown} of ${changed.name} no longer has the words that the entry was made for${advice}`;
  const where = moved ? `; its words are now those of "${moved.label}"` : "";
  return `${shown} names no provision of ${standards.map((each) => each.name).join(" or ")}${where}`;
}

function resolveIn(standard: Standard, name: Name, shown: string): Resolution {
  const named = lookUpName(name, standard);
  const { records, provisions } = named;
  if (name.kind === "label" && records.length > 1) {
    const choices = records.map(({ instanceId }) => `"${instanceId}"`).join(" or ");
    return { cause: `${shown} names ${records.length} provisions; use ${choices}` };
  }
  if (provisions.length > 0) return { standard, ...named };
  // Such a section binds no provision, and declaring it still says whether its keyword counts.
  if (name.kind === "section" && standard.hasStrayIn(named.section ?? "")) return { standard, ...named };
  const ids = new Set(records.flatMap(({ instanceId, formerIds = [] }) => [instanceId, ...formerIds]));
  if (standard.overlay.applied.some((each) => each.action === "dismiss" && ids.has(each.provision)))
    return { cause: `${shown} was dismissed as no requirement; take it out, or undo that correction`, dismissed: true };
  const reason = records.find(({ setAside }) => setAside)?.setAside?.reason;
  if (reason) {
    const cause = `${shown} was set aside (${reason}); take it back in the extraction report, or take it out`;
    return { cause, setAside: true };
  }
  // A work package may list informative text, which its review reads and does not judge.
  return name.kind === "either" ? { standard, ...named } : { cause: `${shown} is informative only` };
}

/** What one name of an entry stands for. It never stands for other words than it is known to have been written for. */
export function resolveName(library: Library, entry: Entry, name: Name): Resolution {
  const { standards } = library;
  if (standards.length === 0) return { cause: "the project binds no standard" };
  const inScope = standards.filter((each) => isInScope(entry, each));
  if (inScope.length === 0) {
    const wanted = [entry.standard, entry.revision && `revision ${entry.revision}`].filter(Boolean).join(" ");
    return { cause: `it is for ${wanted}, and the project binds ${standards.map((each) => each.name).join(", ")}` };
  }
  const { plain, pin } = splitPin(name.text);
  const shown = name.kind === "section" ? `section ${plain}` : `"${plain}"`;
  for (const each of inScope) {
    const namesakes = holds(name, each) ? [] : sectionsNamed(name, each);
    const choices = namesakes.map((section) => `"${distinctTitle(section, each)}"`).join(" or ");
    if (namesakes.length > 1) return { cause: `${shown} is the title of ${namesakes.length} sections; use ${choices}` };
  }
  let holders = inScope.filter((each) => holds(name, each));
  if (holders.length === 0 && name.kind === "section")
    holders = inScope.filter((each) => !pin && each.hasStrayIn(lookUpName(name, each).section ?? ""));
  const [present] = holders;
  if (!present) return { cause: whyNotFound(name, shown, inScope) };

  const origin = originOf(library, entry, name)?.filter((each) => isInScope(entry, each)) ?? [];
  if (origin.length > 0) {
    const meant = holdersAmong(origin, entry, name);
    const heirs = meant.map((source) => heirOf(source, name, holders));
    if (heirs.length === 0 || heirs.includes(undefined)) {
      const then = (meant.length > 0 ? meant : origin).map(nameOf).join(" or ");
      const scope = `"standard": "${present.id}" and "revision": "${present.revision}"`;
      return { cause: `${shown} was written for ${then}; if it is meant for ${present.name}, give the entry ${scope}` };
    }
    holders = holders.filter((each) => heirs.includes(each));
  }
  const [standard = present, rival] = holders;
  if (rival) return { cause: `${shown} is in both ${standard.name} and ${rival.name}; add "standard" to say which` };
  return resolveIn(standard, name, shown);
}

/** One sentence on an entry's names that bind nothing, or null if there is none. */
export function problemOf(title: string, resolutions: readonly Resolution[]): string | null {
  const causes = [...new Set(resolutions.flatMap(({ cause }) => cause ?? []))];
  if (causes.length === 0) return null;
  const extent = resolutions.every(({ cause }) => cause) ? "binds nothing" : "binds only some of its provisions";
  const rest = causes.length > 3 ? ` There are ${causes.length - 3} more.` : "";
  return `${title} ${extent}: ${causes.slice(0, 3).join(". Also, ")}.${rest}`;
}

/** Whether something that was meant to be judged is left out. */
export function leavesOut(resolution: Resolution): boolean {
  return resolution.cause !== undefined && !resolution.dismissed;
}
