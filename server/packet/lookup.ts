import { uniqueBy } from "@/server/base/collections";
import type { Bindings } from "@/server/projects/bindings";
import { excerptOf, refTo } from "@/server/projects/provision-ref";
import type { Provision } from "@/server/standards/document";
import { findMentions } from "@/server/standards/mentions";
import type { Standard } from "@/server/standards/standard";
import type { Citation, Gap, PrePass } from "./packet";
import { provisionsQuoted, quotationsIn, READS_AS_A_PROVISION } from "./quotations";

/** Some words of a request, and the records that they fit. */
interface Naming {
  via: Citation["via"];
  words: string;
  provisions: Provision[];
  sections?: string[];
  ambiguous: boolean;
  /** False when the standard has no such provision, section or wording. */
  exists: boolean;
}

function sectionNaming(standard: Standard, section: string, words: string): Naming {
  const sections = [...standard.subtree(section)];
  return {
    via: "SECTION",
    words,
    provisions: standard.within(section),
    sections,
    ambiguous: false,
    exists: sections.length > 0,
  };
}

export function namingsIn(request: string, standard: Standard): Naming[] {
  const mentioned = findMentions(request, standard).flatMap((mention): Naming[] => {
    if (mention.kind === "document") return [];
    if (mention.kind === "section") return [sectionNaming(standard, mention.section, `section ${mention.section}`)];
    const provisions = standard.named(mention.label);
    const ambiguous = provisions.length > 1;
    return [{ via: "LABEL", words: mention.label, provisions, ambiguous, exists: provisions.length > 0 }];
  });
  const inNamedSections = mentioned.filter(({ via }) => via === "SECTION").flatMap(({ provisions }) => provisions);
  const quoted = quotationsIn(request).flatMap((quotation): Naming[] => {
    const near = provisionsQuoted(quotation, inNamedSections);
    const found = near.provisions.length > 0 ? near : provisionsQuoted(quotation, standard.document.provisions);
    const exists = found.provisions.length > 0;
    // Other quoted text is a string for the code, and names nothing.
    if (!exists && !READS_AS_A_PROVISION.test(quotation)) return [];
    return [{ via: "QUOTATION", words: `"${quotation}"`, ...found, exists }];
  });
  return [...mentioned, ...quoted];
}

function prePassOf(standard: Standard, namings: Naming[], by: "REQUEST" | "PROJECT"): PrePass {
  // A record that is also named without doubt is not ambiguous.
  const found = namings
    .toSorted((a, b) => Number(a.ambiguous) - Number(b.ambiguous))
    .flatMap((naming) =>
      naming.provisions.map((provision) => ({ ...naming, provision, instanceId: provision.instanceId })),
    );
  const distinct = standard.inDocumentOrder(uniqueBy(found, ({ instanceId }) => instanceId));
  const gaps = uniqueBy(namings, ({ words }) => words)
    .filter(({ exists }) => !exists)
    .map(({ words }): Gap => ({
      cause: "UNKNOWN_NAME",
      reason: `the request names ${words}, which ${standard.name} does not have`,
      nextStep: `Correct ${words} in the request.`,
    }));
  return {
    method: by === "REQUEST" ? "LOOKUP" : "PROJECT",
    outcome: "ANSWERED",
    retrieved: distinct.map(({ provision }) => excerptOf(standard, provision)),
    citations: distinct
      .filter(({ provision }) => provision.modality !== null)
      .map(({ provision, via, words, ambiguous }) => ({
        provision: excerptOf(standard, provision),
        by,
        via,
        words,
        ambiguous,
      })),
    sections: [...new Set(namings.flatMap(({ sections = [] }) => sections))],
    gaps,
  };
}

/** The pre-pass without a model: it cites what the request names, and nothing else. */
export function lookUpRequest(request: string, standard: Standard): PrePass {
  return prePassOf(standard, namingsIn(request, standard), "REQUEST");
}

export function lookUpSection(section: string, standard: Standard): PrePass {
  return prePassOf(standard, [sectionNaming(standard, section, `section ${section}`)], "REQUEST");
}

/** An entry of a work package's list is a label or a section. */
function listedNaming(name: string, standard: Standard): Naming {
  const provisions = standard.named(name);
  const section = name.replace(/^(§|section)\s*/i, "");
  if (provisions.length === 0 && standard.section(section))
    return sectionNaming(standard, section, `section ${section}`);
  return { via: "LABEL", words: name, provisions, ambiguous: provisions.length > 1, exists: provisions.length > 0 };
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

/** The pre-pass of `onus verify`: every provision that the project declares or binds. */
export function lookUpBindings(bindings: Bindings, standard: Standard): PrePass {
  const namings = standard.document.provisions.flatMap((provision): Naming[] => {
    const ref = refTo(standard, provision);
    const kind = (["check", "symbol", "declaration"] as const).find((each) => bindings.on(ref, each).length > 0);
    if (!kind) return [];
    const words = kind === "symbol" ? "a symbol binding" : `a ${kind}`;
    return [{ via: "BINDING", words, provisions: [provision], ambiguous: false, exists: true }];
  });
  // An entry that binds nothing was meant to be judged, and a gate must not pass without it.
  const gaps = bindings.omissions.map(({ message }): Gap => ({
    cause: "UNKNOWN_NAME",
    reason: `an entry of onus.json is left out (${message.replace(/\.$/, "")})`,
    nextStep: "Correct that entry, or remove it.",
  }));
  return { ...prePassOf(standard, namings, "PROJECT"), gaps };
}
