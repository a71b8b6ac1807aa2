import { uniqueBy } from "@/server/platform/collections";
import type { Group, Modality, Provision } from "@/server/standards/document";
import { conditionOf } from "@/server/standards/extract/condition";
import { KINDS } from "@/server/standards/extract/force";
import { usedKeywords } from "@/server/standards/extract/keywords";
import { instanceIdOf, listGroup } from "@/server/standards/extract/provisions";
import { withRestrictions } from "@/server/standards/extract/restrictions";
import { labelKey, type Standard } from "@/server/standards/standard";
import { squeeze } from "@/server/standards/text";
import type { CorrectionOf } from "./correction";

function siblingOf({ document }: Standard, section: string, modality: Modality): Provision | undefined {
  return document.provisions.find((each) => each.section === section && each.modality === modality);
}

/** What the section already calls provisions of this force. */
function kindIn(stored: Standard, section: string, modality: Modality): string {
  return siblingOf(stored, section, modality)?.kind ?? KINDS[modality];
}

function listIn(stored: Standard, section: string, modality: Modality): Group {
  const list = listGroup(section, kindIn(stored, section, modality));
  return siblingOf(stored, section, modality)?.groups.find(({ relation }) => relation === list.relation) ?? list;
}

function lastOrdinal(provisions: readonly Provision[], section: string, kind: string): number {
  return provisions.reduce(
    (last, each) => (each.section === section && each.kind === kind ? Math.max(last, each.ordinal) : last),
    0,
  );
}

/** Counts on from the section's last, so that no other label shifts. `retired` ones are not given out again. */
export function nextLabel(stored: Standard, section: string, modality: Modality, retired: readonly string[]): string {
  const kind = kindIn(stored, section, modality);
  const taken = new Set(retired.map(labelKey));
  for (let ordinal = lastOrdinal(stored.document.provisions, section, kind) + 1; ; ordinal++) {
    const label = `${kind} ${section}-${ordinal}`;
    if (!taken.has(labelKey(label)) && stored.named(label).length === 0 && !stored.isRetired(label)) return label;
  }
}

type Statement = Pick<Provision, "text"> & { modality: Modality };

/** The provision with other words or another force. Its references and particulars are still to be found. */
export function restated(stored: Standard, provision: Provision, { modality, text: typed }: Statement): Provision {
  const text = squeeze(typed);
  const groups = uniqueBy([...provision.groups, listIn(stored, provision.section, modality)], ({ id }) => id);
  const formerIds = provision.formerLabels?.map((label) => instanceIdOf(label, text));
  const instanceId = instanceIdOf(provision.label, text);
  // A correction of the force alone repeats the text as its edition spelt it, where 2^10 may be 210.
  const isFormerSpelling = [instanceId, ...(formerIds ?? [])].some((id) => provision.formerIds?.includes(id));
  if (text === squeeze(provision.text) || isFormerSpelling) return { ...provision, modality, groups };
  const deciding = withRestrictions(usedKeywords(text), text).filter((keyword) => keyword.modality === modality);
  return {
    ...provision,
    instanceId,
    ...(provision.formerIds && { formerIds }),
    text,
    modality,
    negated: deciding.length > 0 && deciding.every(({ negated }) => negated),
    groups,
    condition: conditionOf(text, "none"),
  };
}

export function added(stored: Standard, present: readonly Provision[], correction: CorrectionOf<"add">): Provision {
  const { section, label, modality } = correction;
  const kind = kindIn(stored, section, modality);
  const blank: Provision = {
    label,
    printedLabel: stored.section(section)?.passages.some(({ text }) => text.includes(label)) ?? false,
    instanceId: label,
    section,
    kind,
    ordinal: lastOrdinal(present, section, kind) + 1,
    modality,
    negated: false,
    text: "",
    page: null,
    groups: [],
    references: [],
    condition: null,
    count: null,
    values: [],
    identifiers: [],
  };
  return restated(stored, blank, correction);
}
