import { looseKeywordsIn, type Mention, type Provision, type Section } from "@/server/standards/document";
import { takenBack } from "@/server/standards/extract/aside/set-aside";
import { withContexts } from "@/server/standards/extract/context";
import { withParticulars } from "@/server/standards/extract/particulars";
import { findMentions } from "@/server/standards/mentions";
import { labelKey, Standard } from "@/server/standards/standard";
import { squeeze } from "@/server/standards/text";
import {
  correctionName,
  keywordKey,
  presentKeys,
  settledKeywords,
  type Correction,
  type CorrectionOf,
  type Overlay,
} from "./correction";
import { withMarksRenamed, withRoomFor } from "./make-room";
import { openKeywords } from "./open-keywords";
import { added, restated } from "./restate";

/** What a correction takes for itself. No other can then have it. */
function claimsOf(correction: Correction, stored: Standard, keywords: ReadonlyMap<string, string>): string[] {
  return [
    ...settledKeywords(correction).map((keyword) => keywords.get(keywordKey(keyword)) ?? ""),
    ...(correction.action === "add" ? [labelKey(correction.label)] : []),
    ...("provision" in correction ? [stored.provision(correction.provision)?.instanceId ?? ""] : []),
  ];
}

function faultOf(correction: Correction, stored: Standard, keywords: ReadonlyMap<string, string>): string | null {
  const { section } = correction;
  const keyword = settledKeywords(correction).find(
    (each) => each.section !== section || !keywords.has(keywordKey(each)),
  );
  if (stored.section(section)?.number !== section) return `${stored.name} has no section ${section}`;
  if (keyword) return `section ${section} has no such "${keyword.keyword}" outside its provisions`;
  if (correction.action === "add" && stored.named(correction.label).length > 0)
    return `${stored.name} already has ${correction.label}`;
  if (correction.action === "add" && stored.isRetired(correction.label))
    return `${correction.label} has meant other words in ${stored.name}`;
  if (!("provision" in correction)) return null;
  const provision = stored.provision(correction.provision);
  if (provision?.section !== section) return `section ${section} has no provision with those words`;
  // Either still holds where another edition decides otherwise what to set aside.
  const isInformative = takenBack(provision).modality === null;
  if (correction.action === "dismiss") return isInformative ? "it is informative already" : null;
  if (correction.action === "restore") return isInformative ? "it has no force to take back" : null;
  const twin = stored.provision(restated(stored, provision, correction).instanceId);
  return twin && twin !== provision ? "another provision has that label and those words" : null;
}

/** Of two corrections of one thing, the earlier stands. */
function sift(stored: Standard, corrections: readonly Correction[]): Overlay {
  const keywords = presentKeys(looseKeywordsIn(stored.document));
  const claimed = new Map<string, Correction>();
  const overlay: Overlay = { applied: [], misfits: [] };
  for (const correction of corrections) {
    const claims = claimsOf(correction, stored, keywords);
    const [rival] = claims.flatMap((claim) => claimed.get(claim) ?? []);
    const cause = faultOf(correction, stored, keywords) ?? (rival && `${correctionName(rival)} stands in its way`);
    if (cause) overlay.misfits.push({ correction, cause });
    else {
      overlay.applied.push(correction);
      for (const claim of claims) claimed.set(claim, correction);
    }
  }
  return overlay;
}

/** An added provision is marked where its words stand or, failing that, around the keyword that it settles. */
function withMark(section: Section, { instanceId, text }: Provision, { settles }: CorrectionOf<"add">): Section {
  for (const words of [text, settles?.context ?? text]) {
    const passage = section.passages.find((each) => each.text.includes(words));
    if (!passage) continue;
    const start = passage.text.indexOf(words);
    const marked = { ...passage, marks: [...passage.marks, { instanceId, start, end: start + words.length }] };
    return { ...section, passages: section.passages.map((each) => (each === passage ? marked : each)) };
  }
  return section;
}

function referencesOf(provision: Provision, standard: Standard): Mention[] {
  return findMentions(provision.text, standard).filter(
    (mention) => mention.kind !== "provision" || labelKey(mention.label) !== labelKey(provision.label),
  );
}

/** The revision as its reviewers read it. `extracted` is left as it is. */
export function applyCorrections(extracted: Standard, corrections: readonly Correction[]): Standard {
  if (corrections.length === 0) return extracted;
  const stored = withRoomFor(corrections, extracted);
  const { id, revision, document } = stored;
  const overlay = sift(stored, corrections);
  const provisions = new Map(document.provisions.map((provision) => [provision.instanceId, provision]));
  const sections = new Map(document.sections.map((section) => [section.number, section]));
  const renamed = new Map<string, string>();
  const reworded = new Set<Provision>();

  for (const correction of overlay.applied) {
    if (correction.action === "add") {
      const provision = added(stored, [...provisions.values()], correction);
      const section = sections.get(correction.section);
      if (section) sections.set(section.number, withMark(section, provision, correction));
      provisions.set(provision.instanceId, provision);
      reworded.add(provision);
    }
    const before = "provision" in correction && stored.provision(correction.provision);
    if (!before) continue;
    let after = takenBack(before);
    if (correction.action === "correct") after = restated(stored, after, correction);
    // A dismissed provision stays as informative text, so that its label and the references to it still resolve.
    if (correction.action === "dismiss") after = { ...after, modality: null, negated: false, groups: [] };
    provisions.set(before.instanceId, after);
    renamed.set(before.instanceId, after.instanceId);
    if (squeeze(after.text) !== squeeze(before.text)) reworded.add(after);
  }

  const places = new Map(document.sections.map(({ number }, place) => [number, place]));
  const placeOf = ({ section }: Provision): number => places.get(section) ?? 0;
  const { strayKeywords, lowerCaseKeywords } = openKeywords(stored, overlay);
  const draft = {
    ...document,
    sections: [...sections.values()].map((section) => withMarksRenamed(section, renamed)),
    provisions: [...provisions.values()].sort((a, b) => placeOf(a) - placeOf(b)),
    strayKeywords,
    lowerCaseKeywords,
  };
  // Found last, so that one correction can refer to another.
  const names = new Standard(id, revision, draft);
  const referring = draft.provisions.map((each) =>
    reworded.has(each) ? withParticulars(each, referencesOf(each, names)) : each,
  );
  const finished = reworded.size > 0 ? withContexts(referring, draft.sections) : referring;
  return new Standard(id, revision, { ...draft, provisions: finished }, overlay);
}
