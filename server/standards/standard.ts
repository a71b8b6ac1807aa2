import type { Overlay } from "./corrections/correction";
import type { Provision, Section, StandardDocument } from "./document";
import { addTo } from "./text";

/** Labels compare without regard to letter case, the kind of hyphen, or spacing. */
export function labelKey(label: string): string {
  if (/^[\w.]+(?:[ -][\w.]+)*$/.test(label)) return label.toLowerCase();
  return label
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s*[\p{Pd}\u2212]\s*/gu, "-")
    .replace(/\s+/g, " ")
    .trim();
}

/** One revision of a standard, indexed for look-up. */
export class Standard {
  private readonly byLabel = new Map<string, Provision[]>();
  private readonly positions = new Map<string, number>();
  private readonly sections = new Map<string, Section>();
  private readonly places = new Map<string, number>();
  private readonly children = new Map<string | null, string[]>();
  private readonly bySection = new Map<string, Provision[]>();

  constructor(
    readonly id: string,
    readonly revision: string,
    readonly document: StandardDocument,
    /** The corrections that `document` already shows, and those that did not fit. */
    readonly overlay: Overlay = { applied: [], misfits: [] },
  ) {
    document.sections.forEach((section, place) => {
      this.sections.set(section.number.toLowerCase(), section);
      this.places.set(section.number, place);
      addTo(this.children, section.parent, section.number);
    });
    document.provisions.forEach((provision, position) => {
      for (const label of [provision.label, ...(provision.aliases ?? []), ...(provision.formerLabels ?? [])])
        addTo(this.byLabel, labelKey(label), provision);
      for (const former of provision.formerIds ?? [])
        if (!this.positions.has(former)) this.positions.set(former, position);
      this.positions.set(provision.instanceId, position);
      addTo(this.bySection, provision.section, provision);
    });
  }

  get name(): string {
    return `${this.id} ${this.revision}`;
  }

  provision(instanceId: string): Provision | undefined {
    return this.document.provisions[this.positions.get(instanceId) ?? -1];
  }

  /** Every record that answers to a label or an instance id, present or former. More than one means that the label is ambiguous. */
  named(labelOrInstanceId: string): Provision[] {
    const exact = this.provision(labelOrInstanceId);
    return exact ? [exact] : (this.byLabel.get(labelKey(labelOrInstanceId)) ?? []);
  }

  /** Whether an earlier edition gave this label to words that are no provision now. */
  isRetired(label: string): boolean {
    return this.document.retiredLabels?.some((each) => labelKey(each) === labelKey(label)) ?? false;
  }

  section(number: string): Section | undefined {
    return this.sections.get(number.trim().replace(/\.$/, "").toLowerCase());
  }

  /** The numbers of a section and its subsections. */
  subtree(number: string): Set<string> {
    const top = this.section(number);
    const inside = new Set(top ? [top.number] : []);
    for (const each of inside) for (const child of this.children.get(each) ?? []) inside.add(child);
    return new Set([...inside].sort((a, b) => (this.places.get(a) ?? 0) - (this.places.get(b) ?? 0)));
  }

  /** The provisions of a section and its subsections, informative ones included. */
  within(number: string): Provision[] {
    return this.inDocumentOrder([...this.subtree(number)].flatMap((each) => this.bySection.get(each) ?? []));
  }

  /** Whether a section or a subsection has a stray keyword, open or dismissed. */
  hasStrayIn(number: string): boolean {
    const inside = this.subtree(number);
    const dismissed = this.overlay.applied.filter(({ action }) => action === "dismiss-keyword");
    return [...this.document.strayKeywords, ...dismissed].some(({ section }) => inside.has(section));
  }

  inDocumentOrder<T extends { instanceId: string }>(items: Iterable<T>): T[] {
    const position = (item: T): number => this.positions.get(item.instanceId) ?? -1;
    return [...items].sort((a, b) => position(a) - position(b));
  }
}
