import { digestOf } from "@/server/platform/digest";
import type { Provision, Section } from "@/server/standards/document";
import { sectionsTitled } from "@/server/standards/naming/titles";
import type { StandardRef } from "@/server/standards/provision-ref";
import { labelKey, type Standard } from "@/server/standards/standard";
import { wordsOf } from "@/server/standards/text";
import type { Check, Counterexample, Declaration, Deviation, ProjectConfig, SymbolBinding } from "./config";
import { PIN_LENGTH, splitPin, withoutPin } from "./pin";

/** A label or a section as an entry writes it, with its pin if it has one. A work package's may be either. */
export interface Name {
  text: string;
  kind: "label" | "section" | "either";
  /** Its key within the entry. */
  path: (string | number)[];
}

export interface Scope {
  standard?: string;
  revision?: string;
}

/** Whatever in `onus.json` names provisions: a declaration, a check, a symbol, a counterexample, a deviation or a work package. */
export interface Entry extends Scope {
  title: string;
  path: (string | number)[];
  names: Name[];
}

function listed(texts: readonly string[], kind: Name["kind"]): Name[] {
  return texts.map((text, index) => ({ text, kind, path: ["provisions", index] }));
}

export function declarationEntry(declaration: Declaration, index: number): Entry {
  const { standard, revision, provision = "", section, applicability } = declaration;
  const name: Name = section
    ? { text: section, kind: "section", path: ["section"] }
    : { text: provision, kind: "label", path: ["provision"] };
  const subject = `${section ? "section " : ""}${withoutPin(name.text)}`;
  const title = `${applicability === "APPLICABLE" ? "Declaration" : "Waiver"} of ${subject}`;
  return { title, path: ["normative_applicability", index], standard, revision, names: [name] };
}

export function checkEntry({ id, standard, revision, provisions }: Check, index: number): Entry {
  const names = listed(provisions, "label");
  return { title: `Check ${id}`, path: ["normative_checks", index], standard, revision, names };
}

export function symbolEntry({ standard, revision, provision }: SymbolBinding, index: number): Entry {
  const names: Name[] = [{ text: provision, kind: "label", path: ["provision"] }];
  return { title: `Symbol of ${withoutPin(provision)}`, path: ["normative_symbols", index], standard, revision, names };
}

export function counterexampleEntry({ standard, revision, provision }: Counterexample, index: number): Entry {
  const names: Name[] = [{ text: provision, kind: "label", path: ["provision"] }];
  const title = `Counterexample to ${withoutPin(provision)}`;
  return { title, path: ["normative_counterexamples", index], standard, revision, names };
}

export function deviationEntry({ standard, revision, provision }: Deviation, index: number): Entry {
  const names: Name[] = [{ text: provision, kind: "label", path: ["provision"] }];
  const title = `Deviation from ${withoutPin(provision)}`;
  return { title, path: ["normative_deviations", index], standard, revision, names };
}

export function packageEntry({ standard, revision, provisions }: Scope & { provisions: string[] }, key: string): Entry {
  const names = listed(provisions, "either");
  return { title: `Work package ${key}`, path: ["work_packages", key], standard, revision, names };
}

export function entriesOf(config: ProjectConfig): Entry[] {
  return [
    ...config.normative_applicability.map(declarationEntry),
    ...config.normative_checks.map(checkEntry),
    ...config.normative_symbols.map(symbolEntry),
    ...(config.normative_counterexamples ?? []).map(counterexampleEntry),
    ...(config.normative_deviations ?? []).map(deviationEntry),
    ...Object.entries(config.work_packages).map(([key, each]) => packageEntry(each, key)),
  ];
}

export function isInScope(scope: Scope, { id, revision }: StandardRef): boolean {
  return (scope.standard ?? id).toLowerCase() === id.toLowerCase() && (scope.revision ?? revision) === revision;
}

/** Of the section's text, and not of its provisions, which corrections and later releases may read otherwise. */
export function pinnedSection(standard: Standard, number: string): string {
  const inside = standard.subtree(number);
  const words = standard.document.sections
    .filter((section) => inside.has(section.number))
    .flatMap(({ title, passages }) => [title, ...passages.map(({ text }) => text)])
    .flatMap((text) => wordsOf(text.normalize("NFKC")));
  return `${standard.section(number)?.number ?? number}@${digestOf([words.join("")]).slice(0, PIN_LENGTH)}`;
}

export interface Named {
  /** Null for a label. */
  section: string | null;
  /** Informative ones too. */
  records: Provision[];
  /** The normative ones. */
  provisions: Provision[];
}

const SECTION_WORD = /^(§|section)\s*/i;

/** By number, title or path of titles. A number counts as it is spelt: "Delivery" is a title, and "delivery" is not. */
export function sectionsNamed({ text, kind }: Pick<Name, "text" | "kind">, standard: Standard): Section[] {
  if (kind === "label") return [];
  const { plain, pin } = splitPin(text);
  const name = plain.replace(SECTION_WORD, "");
  const numbered = standard.section(name);
  if (numbered && (pin || numbered.number === name || !/^\p{Ll}/u.test(numbered.number))) return [numbered];
  return sectionsTitled(name, standard);
}

/** A pinned name finds nothing where it stands for other words. */
export function lookUpName({ text, kind }: Pick<Name, "text" | "kind">, standard: Standard): Named {
  const { plain, pin } = splitPin(text);
  const isPinned = (name: string): boolean => pin === undefined || splitPin(name).pin === pin;
  const labelled = kind === "section" ? [] : standard.named(plain);
  const [only, rival] = labelled.length > 0 ? [] : sectionsNamed({ text, kind }, standard);
  const written = rival ? "" : (only?.number ?? plain.replace(SECTION_WORD, ""));
  const section = kind === "label" || labelled.length > 0 ? null : written;
  const within =
    section === null || (pin && !isPinned(pinnedSection(standard, section))) ? [] : standard.within(section);
  const records = [
    ...labelled.filter(({ instanceId, formerIds = [] }) => [instanceId, ...formerIds].some(isPinned)),
    ...within,
  ];
  return { section, records, provisions: records.filter(({ modality }) => modality !== null) };
}

/** The name with the pin of what it stands for in `standard`. One that stands for no one thing is left as it is. */
export function pinnedName(name: Pick<Name, "text" | "kind">, standard: Standard): string {
  const { section, records } = lookUpName(name, standard);
  const [first, rival] = records;
  if (first && section !== null) return pinnedSection(standard, section);
  return first && !rival ? first.instanceId : name.text;
}

/** Tells a name from one version of the file to the next. Null where the entry itself says what it was written for. */
export function looseKeyOf({ path: [list], standard, revision }: Entry, { text, kind }: Name): string | null {
  if (splitPin(text).pin || (standard !== undefined && revision !== undefined)) return null;
  return [list, standard, revision, kind, labelKey(text)].join("|");
}
