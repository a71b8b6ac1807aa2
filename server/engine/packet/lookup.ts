import { uniqueBy } from "@/server/platform/collections";
import { listSome } from "@/server/platform/words";
import type { Bindings } from "@/server/projects/config/bindings";
import type { Provision } from "@/server/standards/document";
import { distinctTitle } from "@/server/standards/naming/titles";
import { excerptOf, refTo } from "@/server/standards/provision-ref";
import { findRequested, type Requested } from "@/server/standards/requested";
import type { Standard } from "@/server/standards/standard";
import { declaredSections } from "./declared-sections";
import type { Citation, Gap, PrePass } from "./packet";
import { provisionsQuoted, type Quoted } from "./quotation-index";
import { quotationsIn, READS_AS_A_PROVISION } from "./quotations";

const NAMED_CHOICES = 6;

/** Some words of a request, and the records that they fit. */
interface Naming extends Quoted, Pick<Citation, "via" | "words"> {
  sections?: string[];
  /** As a request spells it, where that is not `words`. */
  written?: string;
  /** It follows "except". */
  isExcepted?: boolean;
  /** The sections that share the title by which it is named. */
  namesakes?: string[];
  /** False when the standard has no such provision, section or wording. */
  exists: boolean;
}

function sectionNaming(standard: Standard, section: string): Naming {
  const sections = [...standard.subtree(section)];
  const provisions = standard.within(section);
  return {
    via: "SECTION",
    words: `section ${section}`,
    provisions,
    sections,
    ambiguous: false,
    exists: sections.length > 0,
  };
}

function labelNaming(standard: Standard, label: string): Naming {
  const provisions = standard.named(label);
  return { via: "LABEL", words: label, provisions, ambiguous: provisions.length > 1, exists: provisions.length > 0 };
}

/** Classifying a request, choosing its standard and citing it all ask the same question. */
const lastAsked = new WeakMap<Standard, { request: string; namings: readonly Naming[] }>();

export function namingsIn(request: string, standard: Standard): readonly Naming[] {
  const last = lastAsked.get(standard);
  const namings = last?.request === request ? last.namings : findNamings(request, standard);
  lastAsked.set(standard, { request, namings });
  return namings;
}

function namingOf({ target, written, isExcepted, namesakes }: Requested, standard: Standard): Naming {
  const naming =
    target.kind === "section" ? sectionNaming(standard, target.section) : labelNaming(standard, target.label);
  const titles = namesakes
    .flatMap((number) => standard.section(number) ?? [])
    .map((each) => distinctTitle(each, standard));
  return { ...naming, written, isExcepted, ...(titles.length > 1 && { ambiguous: true, namesakes: titles }) };
}

function findNamings(request: string, standard: Standard): Naming[] {
  const mentioned = findRequested(request, standard).map((each) => namingOf(each, standard));
  const inNamedSections = new Set(
    mentioned.filter(({ via }) => via === "SECTION").flatMap(({ provisions }) => provisions),
  );
  const quoted = quotationsIn(request).flatMap((quotation): Naming[] => {
    const found = provisionsQuoted(quotation, standard, inNamedSections);
    const exists = found.provisions.length > 0;
    // Other quoted text is a string for the code, and names nothing.
    if (!exists && !READS_AS_A_PROVISION.test(quotation)) return [];
    return [{ via: "QUOTATION", words: `"${quotation}"`, ...found, exists }];
  });
  return [...mentioned, ...quoted];
}

function prePassOf(standard: Standard, namings: readonly Naming[], by: "REQUEST" | "PROJECT"): PrePass {
  const found = new Map<Provision, Naming>();
  // A record that is also named without doubt is not ambiguous.
  for (const naming of namings.toSorted((a, b) => Number(a.ambiguous) - Number(b.ambiguous)))
    for (const provision of naming.provisions) if (!found.has(provision)) found.set(provision, naming);
  const distinct = standard.document.provisions.flatMap((provision) => {
    const naming = found.get(provision);
    return naming ? [{ provision: excerptOf(standard, provision), naming }] : [];
  });
  const gaps = uniqueBy(namings, ({ words }) => words)
    .filter(({ exists }) => !exists)
    .map(({ words }): Gap => ({
      cause: "UNKNOWN_NAME",
      reason: `the request names ${words}, which ${standard.name} does not have`,
      nextStep: `Correct ${words} in the request.`,
    }));
  const doubts = uniqueBy(namings, ({ written }) => written).flatMap(({ written, namesakes }): Gap[] => {
    if (!namesakes) return [];
    const choices = listSome(
      namesakes.map((title) => `section "${title}"`),
      NAMED_CHOICES,
    );
    const reason = `${written} fits ${namesakes.length} sections of ${standard.name}`;
    return [{ cause: "UNKNOWN_NAME", reason, nextStep: `Name one of them: ${choices}.` }];
  });
  return {
    method: by === "REQUEST" ? "LOOKUP" : "PROJECT",
    outcome: "ANSWERED",
    retrieved: distinct.map(({ provision }) => provision),
    citations: distinct
      .filter(({ provision }) => provision.modality !== null)
      .map(({ provision, naming: { via, words, ambiguous } }) => ({
        provision,
        by,
        via,
        words,
        ambiguous,
      })),
    sections: [...new Set(namings.flatMap(({ sections = [] }) => sections))],
    gaps: [...gaps, ...doubts],
  };
}

/** The pre-pass without a model: it cites what the request names, and nothing else. */
export function lookUpRequest(request: string, standard: Standard): PrePass {
  const all = namingsIn(request, standard);
  // An exception in doubt leaves everything in.
  const exceptions = all.filter(({ isExcepted, ambiguous }) => isExcepted && !ambiguous);
  const excepted = new Set(exceptions.flatMap(({ provisions }) => provisions));
  const skipped = new Set(exceptions.flatMap(({ sections = [] }) => sections));
  const kept = all.map((naming) => ({
    ...naming,
    provisions: naming.isExcepted ? [] : naming.provisions.filter((each) => !excepted.has(each)),
    sections: naming.isExcepted ? [] : naming.sections?.filter((each) => !skipped.has(each)),
  }));
  const left = [...excepted].filter(({ modality }) => modality !== null).map((each) => refTo(standard, each));
  return { ...prePassOf(standard, kept, "REQUEST"), ...(left.length > 0 && { excepted: left }) };
}

export function lookUpSection(section: string, standard: Standard): PrePass {
  return prePassOf(standard, [sectionNaming(standard, section)], "REQUEST");
}

export function lookUpEverything(standard: Standard): PrePass {
  const outermost = standard.document.sections.filter(({ parent }) => parent === null);
  return prePassOf(
    standard,
    outermost.map(({ number }) => sectionNaming(standard, number)),
    "REQUEST",
  );
}

/** An entry of a work package's list is a label or a section. */
function listedNaming(name: string, standard: Standard): Naming {
  const byLabel = labelNaming(standard, name);
  const section = name.replace(/^(§|section)\s*/i, "");
  return !byLabel.exists && standard.section(section) ? sectionNaming(standard, section) : byLabel;
}

export function provisionsListed(name: string, standard: Standard): Provision[] {
  return listedNaming(name, standard).provisions;
}

export function lookUpList(names: readonly string[], standard: Standard): PrePass {
  return prePassOf(
    standard,
    names.map((name) => listedNaming(name, standard)),
    "REQUEST",
  );
}

/** The pre-pass of `onus verify`: every provision that the project declares or binds, and every section that it declares. */
export function lookUpBindings(bindings: Bindings, standard: Standard): PrePass {
  const namings = standard.document.provisions.flatMap((provision): Naming[] => {
    const ref = refTo(standard, provision);
    const kind = (["check", "symbol", "declaration", "deviation"] as const).find(
      (each) => bindings.on(ref, each).length > 0,
    );
    if (!kind) return [];
    const words = kind === "symbol" ? "a symbol binding" : `a ${kind}`;
    return [{ via: "BINDING", words, provisions: [provision], ambiguous: false, exists: true }];
  });
  // An entry that binds nothing was meant to be judged, and a gate must not pass without it.
  const gaps = bindings.omissions.map(({ message, annotation }): Gap => ({
    cause: "UNKNOWN_NAME",
    reason: `${annotation ? "an annotation" : "an entry of onus.json"} is left out (${message.replace(/\.$/, "")})`,
    nextStep: `Correct that ${annotation ? "annotation" : "entry"}, or remove it.`,
  }));
  return {
    ...prePassOf(standard, namings, "PROJECT"),
    sections: [...declaredSections(standard, bindings).applicable],
    gaps,
  };
}
