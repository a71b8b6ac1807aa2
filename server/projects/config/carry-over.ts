import { listSome } from "@/server/platform/words";
import type { Provision } from "@/server/standards/document";
import { isSameStandard, standardName, type StandardRef } from "@/server/standards/provision-ref";
import { pairProvisions, type Pair } from "@/server/standards/revisions/pair";
import type { Standard } from "@/server/standards/standard";
import type { ProjectConfig } from "./config";
import type { ConfigEdit } from "./config-file";
import { entriesOf, isInScope, lookUpName, pinnedName, type Entry, type Name } from "./entries";
import { withoutPin } from "./pin";
import { holdersAmong, holds, originOf, resolveName, type Library, type Source } from "./resolve-name";

// What a change to the bound standards does to the entries, so that each keeps the standard that it was made for.

export interface Settings extends Library {
  config: ProjectConfig;
}

/** What a switch to another revision or standard does with one entry. */
export interface Fate {
  entry: Entry;
  /** Null when it can be carried over whole. */
  flag: string | null;
  /** Its names in the new revision, in order. Null when it stays with the old one. */
  names: string[] | null;
  /** Some of its names are another standard's. */
  spans: boolean;
}

interface Placed {
  entry: Entry;
  /** For each name, the standard that it was made for, if that can be told. */
  homes: (Source | undefined)[];
}

/** A name that may be for `leaving` goes with it: it then binds nothing, where it would have come to mean another's words. */
function placeEntries(settings: Settings, leaving?: StandardRef): Placed[] {
  const bound = settings.config.standards.map(({ id, revision }) => {
    return { id, revision, standard: settings.standards.find((each) => each.id === id) ?? null };
  });
  const homeOf = (entry: Entry, name: Name): Source | undefined => {
    const found = resolveName(settings, entry, name);
    const origin = originOf(settings, entry, name);
    if (found.cause === undefined && origin) return bound.find(({ standard }) => standard === found.standard);
    const sources = (origin ?? bound).filter((each) => isInScope(entry, each));
    const holders = holdersAmong(sources, entry, name);
    const candidates = holders.length > 0 ? holders : sources;
    return candidates.length === 1 ? candidates[0] : candidates.find((each) => isSameStandard(each, leaving));
  };
  return entriesOf(settings.config).map((entry) => ({ entry, homes: entry.names.map((name) => homeOf(entry, name)) }));
}

class Translator {
  private readonly pairs: Map<Provision, Pair>;

  constructor(
    private readonly before: Standard,
    private readonly after: Standard,
  ) {
    this.pairs = new Map(pairProvisions(before, after).map((pair) => [pair.before, pair]));
  }

  /** The name for exactly the same words in the new revision, or why there is none. */
  translate(name: Name): { text: string } | { flag: string } {
    const { section, provisions } = lookUpName(name, this.before);
    const [first, rival] = provisions;
    const plain = withoutPin(name.text);
    if (!first) return { flag: `${plain} names no requirement of ${this.before.name}` };
    if (section === null && rival) return { flag: `${plain} names several provisions` };
    const flags = provisions.flatMap((provision) => this.flagOn(provision) ?? []);
    if (flags.length > 0) return { flag: listSome(flags) };
    const partners = provisions.flatMap((provision) => this.pairs.get(provision)?.after ?? []);
    const fits = (text: string): boolean => {
      const found = new Set(lookUpName({ ...name, text }, this.after).provisions);
      const isAmbiguous = section === null && this.after.named(text).length > 1;
      return !isAmbiguous && found.size === partners.length && partners.every((partner) => found.has(partner));
    };
    const text = [plain, ...this.candidates(partners, section !== null)].find(fits);
    return text === undefined ? { flag: `section ${section} no longer holds just the same provisions` } : { text };
  }

  private flagOn(provision: Provision): string | null {
    const likeness = this.pairs.get(provision)?.likeness;
    if (likeness === "SAME") return null;
    if (likeness === "TWIN") return `the words of ${provision.label} stand in several places`;
    return `${provision.label} ${likeness ? "has changed" : "was removed"}`;
  }

  private candidates([first]: Provision[], isSection: boolean): string[] {
    if (!first) return [];
    if (!isSection) return [first.instanceId];
    const numbers: string[] = [];
    for (let at = this.after.section(first.section); at; at = this.after.section(at.parent ?? "\n"))
      numbers.push(at.number);
    return numbers;
  }
}

/** Where the old revision cannot be read, nothing can be shown to be unchanged. */
export function planSwitch(settings: Settings, from: StandardRef, after: Standard): Fate[] {
  const before = settings.standards.find(({ id }) => id === from.id);
  const translator = before && new Translator(before, after);
  return placeEntries(settings, from).flatMap(({ entry, homes }) => {
    if (!homes.some((home) => isSameStandard(home, from))) return [];
    const results = entry.names.map((name, place): { text: string; flag?: string; lands?: boolean } => {
      const home = homes[place];
      const text = home?.standard ? pinnedName(name, home.standard) : name.text;
      if (!isSameStandard(home, from)) return { text };
      const result = translator?.translate(name) ?? { flag: `${standardName(from)} cannot be read` };
      if ("text" in result) return { text: pinnedName({ ...name, ...result }, after) };
      return { text, ...result, lands: text === withoutPin(text) || holds({ ...name, text }, after) };
    });
    const spans = homes.some((home) => !isSameStandard(home, from));
    // Its scope holds its other names to their words, and would shut out the new standard.
    if (spans && !isInScope(entry, after))
      return [{ entry, flag: "it also names provisions of another revision or standard", names: null, spans }];
    const flags = [...new Set(results.flatMap(({ flag }) => flag ?? []))];
    // The other names go on without a flagged one, if its old pin keeps it from binding.
    const stays = results.every(({ flag }) => flag) || results.some(({ lands }) => lands);
    const flag =
      flags.length > 0 ? `${listSome(flags)}${stays ? "" : "; its other provisions are carried over"}` : null;
    const names = stays ? null : results.map(({ text }) => text);
    return [{ entry, flag, names, spans }];
  });
}

function scoped({ path }: Entry, { id, revision }: { id: string; revision?: string }): ConfigEdit[] {
  const edits = [
    { path: [...path, "standard"], value: id },
    { path: [...path, "revision"], value: revision },
  ];
  return edits.filter(({ value }) => value !== undefined);
}

function renamed({ path, names }: Entry, texts: string[]): ConfigEdit[] {
  const [key = "", index] = names[0]?.path ?? [];
  const isRenamed = names.some(({ text }, place) => text !== texts[place]);
  return isRenamed ? [{ path: [...path, key], value: index === undefined ? texts[0] : texts }] : [];
}

/** Writes in an entry's standard and, if that is not to stay bound, its revision. One for several has its words pinned. */
function settled({ entry, homes }: Placed, staying: readonly StandardRef[]): ConfigEdit[] {
  const known = homes.filter((home) => home !== undefined);
  const [first] = known;
  if (!first) return [];
  const gone = known.filter((home) => !staying.some((each) => isSameStandard(each, home)));
  if (homes.every((home) => isSameStandard(home, first)))
    return scoped(entry, gone[0] ?? { id: entry.standard ?? first.id });
  const texts = entry.names.map((name, place) => {
    const standard = homes[place]?.standard;
    return standard ? pinnedName(name, standard) : name.text;
  });
  const loose = homes.find(
    (home, place) => home && gone.includes(home) && texts[place] === withoutPin(texts[place] ?? ""),
  );
  return loose ? scoped(entry, loose) : renamed(entry, texts);
}

/** Before a standard is bound, or `leaving` is unbound or switched. `fates` are those of a switch that carries over. */
export function editsOnChange(
  settings: Settings,
  leaving?: StandardRef,
  carrying?: { fates: readonly Fate[]; to: StandardRef },
): ConfigEdit[] {
  const staying = settings.config.standards.filter((each) => !isSameStandard(each, leaving));
  const fates = new Map(carrying?.fates.map((fate) => [fate.entry.path.join("\n"), fate]));
  return placeEntries(settings, leaving).flatMap((placed) => {
    const { entry } = placed;
    const fate = fates.get(entry.path.join("\n"));
    if (!carrying || !fate) return settled(placed, staying);
    if (!fate.names) return scoped(entry, leaving ?? carrying.to);
    return [...renamed(entry, fate.names), ...(fate.spans ? [] : scoped(entry, carrying.to))];
  });
}
