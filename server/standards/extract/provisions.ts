import { sha256 } from "@/server/platform/digest";
import { listSome } from "@/server/platform/words";
import type { Group, Provision, Section } from "@/server/standards/document";
import { labelKey } from "@/server/standards/standard";
import { addTo, plainPunctuation, wordsOf } from "@/server/standards/text";
import { conditionOf } from "./condition";
import { type EarlierReading, formerNames } from "./earlier-reading";
import { type Force, type Rules, forceOf } from "./force";
import type { Part } from "./outline";
import type { Statement } from "./statement";

export interface Found {
  part: Part;
  statement: Statement;
}

const DIGEST_LENGTH = 12;
const MIN_SHARED_WORDS = 0.8;

/** `printing` counts the times that a document has printed this label with these words. */
export function instanceIdOf(label: string, text: string, printing: number = 1): string {
  const content = plainPunctuation(text.normalize("NFKC"));
  return `${label}@${sha256(printing === 1 ? content : `${content}\n${printing}`).slice(0, DIGEST_LENGTH)}`;
}

/** Gives each statement its force and identity, and marks its passages. Each provision comes with its statements. */
export function provisionsOf(
  found: Found[],
  rules: Rules & { earlier: EarlierReading },
  warnings: string[],
): Map<Provision, Found[]> {
  const { reservation, edition, earlier } = rules;
  const printed = new Set(found.flatMap(({ statement: { label } }) => (label === null ? [] : [labelKey(label)])));
  const ordinals = new Ordinals(earlier.provisions);
  const byLabel = new Map<string, (Found & { provision: Provision })[]>();
  const printings = new Map<string, number>();
  const conditions = new Map<string, string>();
  const reworded = new Map<string, string[]>();
  const provisions = new Map<Provision, Found[]>();

  for (const { part, statement } of found) {
    const { section } = part;
    const force = forceOf(statement, rules);
    const original = statement.label === null ? undefined : byLabel.get(labelKey(statement.label))?.[0];
    if (original && part.isAppendix && original.part !== part && repeats(statement, force, original.provision)) {
      if (!wordsOf(original.provision.text).join(" ").includes(wordsOf(statement.head).join(" ")))
        addTo(reworded, section.number, original.provision.label);
      mark(statement, original.provision);
      addTo(provisions, original.provision, { part, statement });
      continue;
    }

    const series = `${force.kind} ${section.number}`;
    const before = earlier.claim(section.number, statement.text);
    const isUsed = (name: string): boolean => printed.has(labelKey(name)) || earlier.hasGiven(name);
    const ordinal =
      before?.kind === force.kind && before.printedLabel === (statement.label !== null)
        ? before.ordinal
        : ordinals.take(series, statement.label, (next) => isUsed(`${series}-${next}`));
    const label = statement.label ?? `${series}-${ordinal}`;
    const firstId = instanceIdOf(label, statement.text);
    const printing = (printings.get(firstId) ?? 0) + 1;
    printings.set(firstId, printing);

    const number = label.slice(label.lastIndexOf(" ") + 1);
    if (force.kind === "Condition") conditions.set(number, `when ${lowerFirst(statement.head).replace(/\.$/, "")}`);
    const inherited = /^conditional/i.test(label) ? conditions.get(number.replace(/[.-]\d+$/, "")) : undefined;

    const instanceId = printing === 1 ? firstId : instanceIdOf(label, statement.text, printing);
    const isNewLabel = edition.number > 1 && statement.label === null && before?.label !== label;
    const labelEdition = isNewLabel ? edition.number : before?.labelEdition;

    const provision: Provision = {
      label,
      printedLabel: statement.label !== null,
      ...(statement.aliases && { aliases: statement.aliases }),
      instanceId,
      ...formerNames({ label, instanceId }, before),
      ...(labelEdition && { labelEdition }),
      section: section.number,
      ...force,
      ordinal,
      text: statement.text,
      page: pageOf(statement),
      groups: force.modality === null ? [] : groupsOf(section, force.kind, statement.table),
      references: statement.references ?? [],
      condition: [inherited, conditionOf(statement.head, reservation)].filter(Boolean).join(", and ") || null,
      count: null,
      values: [],
      identifiers: [],
    };
    mark(statement, provision);
    addTo(provisions, provision, { part, statement });
    addTo(byLabel, labelKey(label), { part, statement, provision });
  }

  for (const [section, labels] of reworded)
    warnings.push(`Section ${section} repeats ${listSome(labels, 60)} in other words. The first wording is used.`);
  for (const namesakes of byLabel.values()) {
    if (namesakes.length === 1 || namesakes.every(({ provision }) => provision.modality === null)) continue;
    const sections = listSome([...new Set(namesakes.map(({ provision }) => provision.section))]);
    warnings.push(
      `${namesakes[0]?.provision.label} is printed ${namesakes.length} times (section ${sections}), so the label is ambiguous. Name one by its instance id.`,
    );
  }
  return provisions;
}

/** Keeps section, kind and ordinal unique. A printed label keeps its own last number where that is free. */
class Ordinals {
  private readonly taken: Set<string>;
  private readonly counters = new Map<string, number>();

  constructor(earlier: readonly Provision[]) {
    this.taken = new Set(earlier.map(({ kind, section, ordinal }) => `${kind} ${section}-${ordinal}`));
  }

  take(series: string, label: string | null, isUsed: (ordinal: number) => boolean): number {
    let ordinal = Number(/(\d{1,9})[a-z]?$/.exec(label ?? "")?.[1] ?? NaN);
    if (Number.isNaN(ordinal) || this.taken.has(`${series}-${ordinal}`)) {
      ordinal = this.counters.get(series) ?? 0;
      do ordinal += 1;
      while (this.taken.has(`${series}-${ordinal}`) || isUsed(ordinal));
      this.counters.set(series, ordinal);
    }
    this.taken.add(`${series}-${ordinal}`);
    return ordinal;
  }
}

/** A changed number or force is another statement, however alike the words. */
function repeats(statement: Statement, force: Force, original: Provision): boolean {
  const known = new Set(wordsOf(original.text).map(inDecimal));
  const words = wordsOf(statement.head).map(inDecimal);
  const added = words.filter((word) => !known.has(word));
  const sameForce = force.modality === original.modality && force.negated === original.negated;
  return added.length === 0
    ? sameForce || !force.negated
    : sameForce && !added.some((word) => /\d/.test(word)) && added.length <= words.length * (1 - MIN_SHARED_WORDS);
}

function inDecimal(word: string): string {
  return /^0x[\da-f]+$/.test(word) ? String(BigInt(word)) : word;
}

/** The provisions of one kind in one section. `place` names the section for a reader. */
export function listGroup(section: string, kind: string, place: string = `section ${section}`): Group {
  return { relation: "SAME_NORMATIVE_LIST", id: `list:${section}:${kind}`, description: `the ${kind}s of ${place}` };
}

function groupsOf({ number, title }: Section, kind: string, table: number | null): Group[] {
  const place = `section ${number}${title ? `, ${title}` : ""}`;
  const list = listGroup(number, kind, place);
  return table === null
    ? [list]
    : [{ relation: "SAME_TABLE", id: `table:${table}`, description: `a table in ${place}` }, list];
}

function pageOf({ pieces: [first] }: Statement): number | null {
  if (!first || first.unit.page === null) return null;
  return first.unit.page + first.unit.pageStarts.filter((offset) => offset <= first.start).length;
}

function mark({ pieces }: Statement, { instanceId }: Provision): void {
  for (const { unit, start, end } of pieces) unit.passage.marks.push({ instanceId, start, end });
}

function lowerFirst(text: string): string {
  return text.replace(/^\p{Lu}(?=[\p{Ll} ])/u, (letter) => letter.toLowerCase());
}
