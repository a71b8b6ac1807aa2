import { groupBy } from "@/server/platform/collections";
import { listSome, plural } from "@/server/platform/words";
import type { KeywordAside, Passage, Provision } from "@/server/standards/document";
import type { Edition } from "@/server/standards/edition";
import type { Part } from "../outline";
import type { Found } from "../provisions";
import type { ListedKeyword } from "../strays";
import type { Unit } from "../units";
import { Asides, setAside } from "./set-aside";

export interface Extracted {
  provisions: Provision[];
  loose: ListedKeyword[];
}

/** Sets aside what requires nothing. `sources` has every statement of a provision, since an appendix may repeat one. */
export function sortOut(
  all: Extracted,
  { parts, sources, edition }: { parts: Part[]; sources: Map<Provision, Found[]>; edition: Edition },
  warnings: string[],
): Extracted & { keywordsAside: KeywordAside[] } {
  const asides = new Asides(parts);
  const provisions = all.provisions.map((provision) => {
    const reasons = (sources.get(provision) ?? []).map(({ part, statement: { head, label, pieces } }) => {
      const unit = pieces[0]?.unit;
      const isShall = provision.modality === "SHALL";
      return unit && asides.reasonFor({ part, unit, text: head, isLabelled: label !== null, isShall });
    });
    return reasons[0] && reasons.every(Boolean) ? setAside(provision, reasons[0]) : provision;
  });
  const places = new Map<Passage, { part: Part; unit: Unit }>(
    all.loose.length > 0 ? parts.flatMap((part) => part.units.map((unit) => [unit.passage, { part, unit }])) : [],
  );
  const reasons = all.loose.map(({ passage, sentence, modality }) => {
    const place = places.get(passage);
    return place && asides.reasonFor({ ...place, text: sentence, isLabelled: false, isShall: modality === "SHALL" });
  });

  const hasAny = reasons.some(Boolean) || provisions.some((each) => each.setAside);
  if (!edition.since(3, hasAny, false)) return { ...all, keywordsAside: [] };
  // A standard with no provision is refused, and then nothing could be taken back.
  if (provisions.every(({ modality }) => modality === null)) {
    warnings.push("Every statement seems to be informative or withdrawn, so none was set aside.");
    return { ...all, keywordsAside: [] };
  }
  const tally = groupBy(
    provisions.flatMap((each) => each.setAside?.reason ?? []),
    (reason) => reason,
  );
  if (tally.size > 0) {
    const total = plural([...tally.values()].flat().length, "statement");
    const counts = listSome(
      [...tally].map(([reason, { length }]) => `${reason} (${length})`),
      8,
    );
    warnings.push(`Onus set aside ${total} as requiring nothing: ${counts}. The extraction report can take any back.`);
  }
  return {
    provisions,
    loose: all.loose.filter((_, at) => !reasons[at]),
    keywordsAside: all.loose.flatMap(({ loose, isStray }, at) =>
      reasons[at] ? [{ ...loose, isStray, reason: reasons[at] }] : [],
    ),
  };
}
