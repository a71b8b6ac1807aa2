import { groupBy } from "@/server/platform/collections";
import type { LooseKeyword, Provision, StandardDocument } from "@/server/standards/document";
import { withoutScriptSigns } from "@/server/standards/scripts";
import { labelKey } from "@/server/standards/standard";

type Earlier = Pick<StandardDocument, "sections" | "provisions" | "retiredLabels">;

function keyOf(section: string, text: string): string {
  return `${section}\n${withoutScriptSigns(text)}`;
}

/** What the edition before made of the same document. Its names stay with their words, and go to no others. */
export class EarlierReading {
  readonly provisions: readonly Provision[];
  private readonly labels = new Map<string, string>();
  private readonly unclaimed: Map<string, Provision[]>;
  private readonly headings = new Map<string, string>();

  constructor({ sections, provisions, retiredLabels = [] }: Earlier = { sections: [], provisions: [] }) {
    this.provisions = provisions;
    for (const label of [...retiredLabels, ...provisions.flatMap(labelsOf)]) this.labels.set(labelKey(label), label);
    this.unclaimed = groupBy(provisions.toReversed(), ({ section, text }) => keyOf(section, text));
    const headings = sections.flatMap(({ passages: [first] }) => (first?.kind === "heading" ? [first.text] : []));
    for (const text of headings) this.headings.set(withoutScriptSigns(text), text);
    for (const text of headings) this.headings.set(text, text);
  }

  /** The heading as it was spelt when its section got its number. */
  heading(text: string): string {
    return this.headings.get(text) ?? this.headings.get(withoutScriptSigns(text)) ?? text;
  }

  hasGiven(label: string): boolean {
    return this.labels.size > 0 && this.labels.has(labelKey(label));
  }

  /** The provision that these words were. Words that a section repeats are claimed in their order. */
  claim(section: string, text: string): Provision | undefined {
    return this.unclaimed.size > 0 ? this.unclaimed.get(keyOf(section, text))?.pop() : undefined;
  }

  /** Labels that were given, and that none of these provisions answers to. */
  retiredBy(provisions: readonly Provision[]): string[] {
    if (this.labels.size === 0) return [];
    const kept = new Set(provisions.flatMap(labelsOf).map(labelKey));
    return [...this.labels].flatMap(([key, label]) => (kept.has(key) ? [] : [label]));
  }
}

function labelsOf({ label, formerLabels = [] }: Provision): string[] {
  return [label, ...formerLabels];
}

/** The other names by which a provision is still found. */
export function formerNames(
  now: Pick<Provision, "label" | "instanceId">,
  before: Provision | undefined,
): Pick<Provision, "formerLabels" | "formerIds"> {
  if (!before) return {};
  const formerLabels = labelsOf(before).filter((label) => label !== now.label);
  const formerIds = [before.instanceId, ...(before.formerIds ?? [])].filter((id) => id !== now.instanceId);
  return { ...(formerLabels.length > 0 && { formerLabels }), ...(formerIds.length > 0 && { formerIds }) };
}

/** A correction names a keyword by its context, so one that is spelt anew keeps its former spellings. */
export function withFormerContexts<Keyword extends LooseKeyword>(
  keywords: Keyword[],
  earlier: readonly LooseKeyword[] = [],
): Keyword[] {
  const unclaimed = groupBy(earlier, ({ section, keyword }) => keyOf(section, keyword));
  return keywords.map((keyword) => {
    const candidates = unclaimed.get(keyOf(keyword.section, keyword.keyword)) ?? [];
    // The signs take room, so the context may have lost a word at either end.
    const words = withoutScriptSigns(keyword.context);
    const at = candidates.findIndex(({ context }) => withoutScriptSigns(context).includes(words));
    const [before] = at < 0 ? [] : candidates.splice(at, 1);
    const contexts = before ? [before.context, ...(before.formerContexts ?? [])] : [];
    const formerContexts = contexts.filter((context) => context !== keyword.context);
    return formerContexts.length > 0 ? { ...keyword, formerContexts } : keyword;
  });
}
