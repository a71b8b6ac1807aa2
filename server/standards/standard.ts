import type { Overlay } from "./corrections/correction";
import type { Provision, Section, StandardDocument } from "./document";

/** Labels compare without regard to letter case, the kind of hyphen, or spacing. */
export function labelKey(label: string): string {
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

  constructor(
    readonly id: string,
    readonly revision: string,
    readonly document: StandardDocument,
    /** The corrections that `document` already shows, and those that did not fit. */
    readonly overlay: Overlay = { applied: [], misfits: [] },
  ) {
    for (const section of document.sections) this.sections.set(section.number.toLowerCase(), section);
    document.provisions.forEach((provision, position) => {
      const key = labelKey(provision.label);
      const namesakes = this.byLabel.get(key) ?? [];
      namesakes.push(provision);
      this.byLabel.set(key, namesakes);
      this.positions.set(provision.instanceId, position);
    });
  }

  get name(): string {
    return `${this.id} ${this.revision}`;
  }

  provision(instanceId: string): Provision | undefined {
    return this.document.provisions[this.positions.get(instanceId) ?? -1];
  }

  /** Every record that answers to a label or an instance id. More than one means that the label is ambiguous. */
  named(labelOrInstanceId: string): Provision[] {
    const exact = this.provision(labelOrInstanceId);
    return exact ? [exact] : (this.byLabel.get(labelKey(labelOrInstanceId)) ?? []);
  }

  section(number: string): Section | undefined {
    return this.sections.get(number.trim().replace(/\.$/, "").toLowerCase());
  }

  /** The numbers of a section and its subsections. */
  subtree(number: string): Set<string> {
    const top = this.section(number);
    const inside = new Set(top ? [top.number] : []);
    for (const section of this.document.sections) {
      if (section.parent !== null && inside.has(section.parent)) inside.add(section.number);
    }
    return inside;
  }

  /** The provisions of a section and its subsections, informative ones included. */
  within(number: string): Provision[] {
    const inside = this.subtree(number);
    return this.document.provisions.filter((provision) => inside.has(provision.section));
  }

  inDocumentOrder<T extends { instanceId: string }>(items: Iterable<T>): T[] {
    const position = (item: T): number => this.positions.get(item.instanceId) ?? -1;
    return [...items].sort((a, b) => position(a) - position(b));
  }
}
