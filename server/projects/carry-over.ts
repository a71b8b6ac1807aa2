import { listSome, plural } from "@/server/base/words";
import { pairProvisions, wordingOf, type Pair } from "@/server/standards/diff/pair";
import type { Provision } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import type { ProjectConfig } from "./config";
import type { ConfigEdit } from "./config-file";
import { entriesOf, isInScope, lookUpName, type Entry, type Name } from "./entries";
import type { StandardRef } from "./provision-ref";

export interface Leaving {
  config: ProjectConfig;
  /** The revision that the project leaves. */
  from: StandardRef;
  /** Its other standards. */
  others: readonly Standard[];
}

/** What a switch of revision does with one entry. */
export interface Fate {
  entry: Entry;
  /** Null when it can be carried over. */
  flag: string | null;
  /** Its names in the new revision, in order. */
  names: string[];
}

function isElsewhere(name: Name, entry: Entry, others: readonly Standard[]): boolean {
  return others.some((other) => isInScope(entry, other) && lookUpName(name, other).provisions.length > 0);
}

/** Those that bind nothing today are included, since their labels may mean something tomorrow. */
function entriesLeftBehind({ config, from, others }: Leaving): Entry[] {
  return entriesOf(config).filter(
    (entry) => isInScope(entry, from) && !entry.names.every((name) => isElsewhere(name, entry, others)),
  );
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
    if (!first) return { flag: `${name.text} names no requirement of revision ${this.before.revision}` };
    if (section === null && rival) return { flag: `${name.text} names several provisions` };
    const flags = provisions.flatMap((provision) => this.flagOn(provision) ?? []);
    if (flags.length > 0) return { flag: listSome(flags) };
    const partners = provisions.flatMap((provision) => this.pairs.get(provision)?.after ?? []);
    const fits = (text: string): boolean => {
      const found = new Set(lookUpName({ ...name, text }, this.after).provisions);
      const isAmbiguous = section === null && this.after.named(text).length > 1;
      return !isAmbiguous && found.size === partners.length && partners.every((partner) => found.has(partner));
    };
    const text = [name.text, ...this.candidates(name, partners, section !== null)].find(fits);
    return text === undefined ? { flag: `section ${section} no longer holds just the same provisions` } : { text };
  }

  private flagOn(provision: Provision): string | null {
    const likeness = this.pairs.get(provision)?.likeness;
    if (likeness === "SAME") return null;
    if (likeness === "TWIN") return `the words of ${provision.label} stand in several places`;
    return `${provision.label} ${likeness ? "has changed" : "was removed"}`;
  }

  private candidates({ text }: Name, [first]: Provision[], isSection: boolean): string[] {
    if (!first) return [];
    if (!isSection) return this.before.provision(text) ? [first.instanceId] : [first.label, first.instanceId];
    const numbers: string[] = [];
    for (let at = this.after.section(first.section); at; at = this.after.section(at.parent ?? "\n"))
      numbers.push(at.number);
    return numbers;
  }
}

/** `before` is null when the old revision cannot be read, and then nothing can be shown to be unchanged. */
export function planSwitch(leaving: Leaving, before: Standard | null, after: Standard): Fate[] {
  const translator = before && new Translator(before, after);
  return entriesLeftBehind(leaving).map((entry) => {
    const results = entry.names.map((name) => {
      if (!translator) return { flag: `revision ${leaving.from.revision} cannot be read` };
      const isOwn = lookUpName(name, before).provisions.length > 0 || !isElsewhere(name, entry, leaving.others);
      return isOwn ? translator.translate(name) : { text: name.text };
    });
    const flags = new Set(results.flatMap((result) => ("flag" in result ? [result.flag] : [])));
    const names = results.flatMap((result) => ("text" in result ? [result.text] : []));
    return { entry, flag: flags.size > 0 ? listSome([...flags]) : null, names };
  });
}

function pin({ path }: Entry, { id, revision }: StandardRef): ConfigEdit[] {
  return [
    { path: [...path, "standard"], value: id },
    { path: [...path, "revision"], value: revision },
  ];
}

/** Each entry names the revision that it was written for, and so binds nothing in another. */
export function editsOnUnbinding(leaving: Leaving): ConfigEdit[] {
  return entriesLeftBehind(leaving).flatMap((entry) => pin(entry, leaving.from));
}

/** A carried entry names the new revision, so that a later switch by hand cannot move it unseen. */
export function editsOnSwitching(leaving: Leaving, fates: readonly Fate[], to: StandardRef): ConfigEdit[] {
  return fates.flatMap(({ entry, flag, names }) => {
    if (flag !== null) return pin(entry, leaving.from);
    const [key = "", index] = entry.names[0]?.path ?? [];
    const isRenamed = entry.names.some(({ text }, place) => text !== names[place]);
    const renaming = isRenamed ? [{ path: [...entry.path, key], value: index === undefined ? names[0] : names }] : [];
    const spansStandards = entry.names.some((name) => isElsewhere(name, entry, leaving.others));
    return [...renaming, ...(spansStandards && entry.revision === undefined ? [] : pin(entry, to))];
  });
}

/** A revision changed by hand leaves no trace in `onus.json`, so this is all that can be said of it. */
export function cautionOnLabels(config: ProjectConfig, bound: Standard, earlier: Standard): string | null {
  const wording = (name: Name, standard: Standard): string =>
    lookUpName(name, standard).provisions.map(wordingOf).join("\n");
  const shifted = entriesOf(config)
    .filter((entry) => entry.revision === undefined && isInScope(entry, bound))
    .filter(({ names }) =>
      names.some((name) => {
        const [then, now] = [wording(name, earlier), wording(name, bound)];
        return then !== "" && now !== "" && then !== now;
      }),
    );
  if (shifted.length === 0) return null;
  return (
    `${plural(shifted.length, "entry names", "entries name")} no revision, and meant other words in ${earlier.name}: ` +
    `${listSome(shifted.map(({ title }) => title))}. Check each, then give it "revision": "${bound.revision}".`
  );
}
