import { InputError } from "@/server/platform/errors";
import type { Standard } from "@/server/standards/standard";
import type { Check, Counterexample, Declaration, Deviation, SymbolBinding } from "./config";
import {
  checkEntry,
  counterexampleEntry,
  declarationEntry,
  deviationEntry,
  isInScope,
  packageEntry,
  pinnedName,
  symbolEntry,
  type Entry,
  type Name,
  type Scope,
} from "./entries";
import { withoutPin } from "./pin";
import { holdersAmong, holds, originOf, resolveName, type Library } from "./resolve-name";

// An entry that Onus writes names its standard and pins its words, so that nothing can move it.

/** An entry whose names lie in several standards can name none, and its pins alone hold it. */
function pinned(library: Library, entry: Entry): Scope & { names: string[] } {
  const inScope = library.standards.filter((each) => isInScope(entry, each));
  const holdersOf = (name: Name): Standard[] => inScope.filter((each) => holds(name, each));
  const holdingAll = inScope.filter((each) => entry.names.every((name) => holds(name, each)));
  const homes = entry.names.map((name): { id?: string; revision?: string; text: string } => {
    const found = resolveName(library, entry, name);
    if (found.cause === undefined) return { id: found.standard.id, text: pinnedName(name, found.standard) };
    // Editing an entry's command must not hand its labels to a standard that was bound after they were written.
    const [meant] = holdersAmong(originOf(library, entry, name) ?? [], entry, name);
    if (meant?.standard) return { id: meant.id, text: pinnedName(name, meant.standard) };
    if (meant) return { id: meant.id, revision: meant.revision, text: name.text };
    const [home, rival] = holdingAll.length > 0 ? holdingAll : holdersOf(name);
    if (home && rival)
      throw new InputError(`Both ${home.name} and ${rival.name} have ${withoutPin(name.text)}. Say which is meant.`);
    return { id: home?.id, text: home ? pinnedName(name, home) : name.text };
  });
  const [only, other] = new Set(homes.flatMap(({ id }) => id ?? []));
  const standard =
    entry.standard ?? (other ? undefined : (only ?? (inScope.length === 1 ? inScope[0]?.id : undefined)));
  const revision = entry.revision ?? homes.find((home) => home.revision)?.revision;
  return { standard, revision, names: homes.map(({ text }) => text) };
}

export function pinnedDeclaration(library: Library, declaration: Declaration): Declaration {
  const { names, ...scope } = pinned(library, declarationEntry(declaration, -1));
  const { section, applicability, reason } = declaration;
  return { ...scope, [section === undefined ? "provision" : "section"]: names[0], applicability, reason };
}

export function pinnedCheck(library: Library, check: Check): Check {
  const { names, ...scope } = pinned(library, checkEntry(check, -1));
  return Object.assign({ id: check.id, ...scope }, check, scope, { provisions: names });
}

export function pinnedSymbol(library: Library, symbol: SymbolBinding): SymbolBinding {
  const { names, ...scope } = pinned(library, symbolEntry(symbol, -1));
  return Object.assign({ ...scope }, symbol, scope, { provision: names[0] });
}

export function pinnedCounterexample(library: Library, counterexample: Counterexample): Counterexample {
  const { names, ...scope } = pinned(library, counterexampleEntry(counterexample, -1));
  const { provision, file, find, replace, note } = counterexample;
  return { ...scope, provision: names[0] ?? provision, file, find, replace, note: note || undefined };
}

export function pinnedDeviation(library: Library, deviation: Deviation): Deviation {
  const { names, ...scope } = pinned(library, deviationEntry(deviation, -1));
  const { provision, reason, ticket, until } = deviation;
  return { ...scope, provision: names[0] ?? provision, reason, ticket, until };
}

export function pinnedPackage(library: Library, work: Scope & { provisions: string[] }): typeof work {
  const { names, ...scope } = pinned(library, packageEntry(work, ""));
  return { ...scope, provisions: names };
}
