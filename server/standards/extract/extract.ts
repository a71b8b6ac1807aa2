import { contentOf } from "@/server/standards/content";
import { looseKeywordsIn, type Mention, type Provision, type StandardDocument } from "@/server/standards/document";
import type { Edition } from "@/server/standards/edition";
import type { Reading } from "@/server/standards/formats/blocks";
import { ROLE_FORCE, roleNamed, seriesOf } from "@/server/standards/label-shapes";
import { findMentions } from "@/server/standards/mentions";
import { splitHeading } from "@/server/standards/section-numbers";
import { Standard } from "@/server/standards/standard";
import { sortOut } from "./aside/sort-out";
import { withContexts } from "./context";
import { EarlierReading, withFormerContexts } from "./earlier-reading";
import { reservationOf } from "./keywords";
import { LabelFinder } from "./labels";
import { outlineOf } from "./outline";
import { withParticulars } from "./particulars";
import { provisionsOf } from "./provisions";
import { StatementReader } from "./statements";
import { keywordsLeftIn, looseKeywordsOf, worthListing } from "./strays";
import { unitsOf } from "./units";

interface Extraction {
  format: string;
  fallbackTitle: string;
  edition: Edition;
  /** What the edition before made of the document. */
  earlier?: StandardDocument;
}

export function extractDocument(
  reading: Reading,
  { format, fallbackTitle, edition, earlier }: Extraction,
): StandardDocument {
  const before = new EarlierReading(earlier);
  const warnings = [...(reading.warnings ?? [])];
  const units = unitsOf(reading.blocks, edition);
  const reservation = reservationOf(
    units.filter(({ passage }) => passage.kind !== "code").map(({ passage }) => passage.text),
  );
  const labels = new LabelFinder(units, reservation, edition);
  const parts = outlineOf(units, labels, before, warnings);
  const found = parts.flatMap((part) =>
    new StatementReader(part.units, labels, reservation, warnings).read().map((statement) => ({ part, statement })),
  );
  const sources = provisionsOf(found, { reservation, edition, earlier: before }, warnings);
  const sections = parts.map((part) => part.section);
  const stated = [...sources.keys()];
  const left = worthListing(keywordsLeftIn(sections, stated, edition), sections, reservation);
  const { provisions, loose, keywordsAside } = sortOut(
    { provisions: stated, loose: left },
    { parts, sources, edition },
    warnings,
  );
  const { strayKeywords, lowerCaseKeywords } = looseKeywordsOf(loose, warnings);
  const retiredLabels = before.retiredBy(provisions);

  const firstHeading = units.find((unit) => unit.level === 1)?.passage.text;
  const title = reading.title || splitHeading(firstHeading ?? "").title;
  const designation = reading.designation ?? /^RFC \d+/.exec(title)?.[0];
  const document = {
    title,
    ...(designation && { designation }),
    format,
    sections,
    provisions,
    strayKeywords: withFormerContexts(strayKeywords, earlier?.strayKeywords),
    ...(lowerCaseKeywords && { lowerCaseKeywords: withFormerContexts(lowerCaseKeywords, earlier?.lowerCaseKeywords) }),
    ...(keywordsAside.length > 0 && {
      keywordsAside: withFormerContexts(keywordsAside, earlier && looseKeywordsIn(earlier)),
    }),
    warnings,
    ...(retiredLabels.length > 0 && { retiredLabels }),
  };

  const standard = new Standard("", "", document);
  const printedSeries = new Set(provisions.filter((each) => each.printedLabel).map((each) => seriesOf(each.label)));
  const extracted = {
    ...document,
    title: title || fallbackTitle,
    provisions: (edition.isSuperseded ? provisions : withContexts(provisions, sections)).map((provision) => {
      const references = findMentions(provision.text, standard).filter((mention) =>
        isReference(mention, provision, standard, printedSeries),
      );
      return withParticulars(provision, [...references, ...provision.references]);
    }),
  };
  if (!earlier) return extracted;
  const changedInEdition = contentOf(extracted) === contentOf(earlier) ? earlier.changedInEdition : edition.number;
  return { ...extracted, ...(changedInEdition && { changedInEdition }) };
}

/** "rule 3" in a document that labels no rules is a turn of phrase, and must not count as a broken reference. */
function isReference(mention: Mention, from: Provision, standard: Standard, printedSeries: Set<string>): boolean {
  if (mention.kind !== "provision") return true;
  const targets = standard.named(mention.label);
  if (targets.length > 0) return targets.some((target) => target !== from && target.printedLabel);
  const series = seriesOf(mention.label);
  if (ROLE_FORCE.get(roleNamed(series) ?? "") === null) return false;
  return printedSeries.has(series) || /\d-\d|\p{L}-\d/u.test(mention.label);
}
