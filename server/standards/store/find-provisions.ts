import { uniqueBy } from "@/server/platform/collections";
import type { Provision } from "../document";
import { excerptOf, type Excerpt, type StandardRef } from "../provision-ref";
import { searchProvisions } from "../search";
import { labelKey, type Standard } from "../standard";
import { loadStandard } from "./standards";

export interface Hit extends Excerpt {
  negated: boolean;
  page: number | null;
  /** What names this record alone in `onus.json`: its label or, where that is shared, its instance id. */
  name: string;
}

export function hitOf(standard: Standard, provision: Provision): Hit {
  const { label, instanceId, negated, page } = provision;
  return {
    ...excerptOf(standard, provision),
    negated,
    page,
    name: standard.named(label).length > 1 ? instanceId : label,
  };
}

export interface ProvisionQuery {
  standards: readonly StandardRef[];
  /** Empty, it lists provisions in document order. */
  text: string;
  normativeOnly?: boolean;
  limit: number;
  /** How many matches to skip: the `nextCursor` of the page before. */
  cursor?: number | null;
}

export interface HitPage {
  hits: Hit[];
  total: number;
  nextCursor: number | null;
}

/** Whole labels, then labels as far as they have been typed, then words. A whole label needs no others. */
function matches(standard: Standard, text: string): Provision[][] {
  const { provisions } = standard.document;
  const key = labelKey(text);
  if (key === "") return [provisions];
  // Without a digit, "require" would match every label that is made from a kind.
  const begun = /\d/.test(key) ? provisions.filter(({ label }) => labelKey(label).includes(key)) : [];
  const found = searchProvisions(standard, text, provisions.length);
  if (standard.named(text).length > 0) return [found];
  // A number alone may be a section or a value. With letters it is the start of a label, whose words are in them all.
  const isPartOfLabel = /\p{L}/u.test(key) && begun.some(({ label }) => labelKey(label).startsWith(key));
  return [[], begun, isPartOfLabel ? [] : found];
}

/** Equal matches take turns, so that one standard cannot crowd out another. */
export async function findProvisions(query: ProvisionQuery): Promise<HitPage> {
  const found: { standard: Standard; provision: Provision; tier: number; place: number }[][] = [];
  for (const ref of query.standards) {
    const standard = await loadStandard(ref);
    const tiered = matches(standard, query.text).flatMap((list, tier) =>
      list.map((provision) => ({ provision, tier })),
    );
    found.push(
      uniqueBy(tiered, ({ provision }) => provision)
        .filter(({ provision }) => !query.normativeOnly || provision.modality !== null)
        .map((match, place) => ({ ...match, standard, place })),
    );
  }
  // Where one standard has the label, the likenesses in the others are no matches.
  const named = found.flat().filter(({ tier }) => tier === 0);
  const ranked = (named.length > 0 ? named : found.flat()).sort((a, b) => a.tier - b.tier || a.place - b.place);
  const start = query.cursor ?? 0;
  const end = start + query.limit;
  const hits = ranked.slice(start, end).map(({ standard, provision }) => hitOf(standard, provision));
  return { hits, total: ranked.length, nextCursor: end < ranked.length ? end : null };
}

/** Every record that answers to a label or an instance id. */
export async function provisionsNamed(refs: readonly StandardRef[], name: string): Promise<Hit[]> {
  const standards = await Promise.all(refs.map(loadStandard));
  return standards.flatMap((standard) => standard.named(name).map((provision) => hitOf(standard, provision)));
}
