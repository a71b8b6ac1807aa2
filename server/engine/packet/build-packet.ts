import { groupBy } from "@/server/platform/collections";
import { plural } from "@/server/platform/words";
import type { Bindings } from "@/server/projects/config/bindings";
import { CORRECTIONS_FILE, type ClosureLimits } from "@/server/projects/config/config";
import { correctionName, isDismissal } from "@/server/standards/corrections/correction";
import { refTo } from "@/server/standards/provision-ref";
import type { Standard } from "@/server/standards/standard";
import { decideApplicability, deviationOn } from "./applicability";
import { closeOver } from "./closure";
import { implicationOf, setIdOf } from "./constraint-set";
import { declaredSections } from "./declared-sections";
import type { Constraint, Decision, Gap, Packet, PrePass } from "./packet";

interface PacketInput {
  standard: Standard;
  prePass: PrePass;
  bindings: Bindings;
  limits: ClosureLimits;
}

function citedNothing({ method, outcome, citations, gaps }: PrePass): Gap[] {
  if (citations.length > 0 || outcome !== "ANSWERED" || gaps.some(({ cause }) => cause === "CITED_NOTHING")) return [];
  const nextStep =
    method === "PROJECT"
      ? "Declare a provision applicable, bind a check to one, or name a section."
      : "Name a section or a provision in the request, or quote its words.";
  return [{ cause: "CITED_NOTHING", reason: "the pre-pass answered and cited no provision", nextStep }];
}

/** A keyword that no provision holds may be a requirement, so the sections in play cannot count as covered. */
function unextractedKeywords(standard: Standard, sections: ReadonlySet<string>): Gap[] {
  const bySection = groupBy(standard.document.strayKeywords, ({ section }) => section);
  return [...sections].flatMap((section): Gap[] => {
    const strays = bySection.get(section);
    if (!strays) return [];
    const reason = `section ${section} has ${plural(strays.length, "normative keyword")} that no provision holds`;
    const nextStep = `Settle each in the dashboard's extraction report of ${standard.name}: make a provision of it, or dismiss it.`;
    const settleAt = { standard: { id: standard.id, revision: standard.revision }, section };
    return [{ cause: "UNEXTRACTED_KEYWORD", reason, nextStep, settleAt }];
  });
}

/** A reviewer found a requirement there that the packet lacks. A dismissal that is left out only leaves more to judge. */
function unfitCorrections(standard: Standard, sections: ReadonlySet<string>): Gap[] {
  return standard.overlay.misfits
    .filter(({ correction }) => !isDismissal(correction))
    .filter(({ correction: { section } }) => sections.has(section) || standard.section(section)?.number !== section)
    .map(({ correction, cause }) => ({
      cause: "UNFIT_CORRECTION",
      reason: `${correctionName(correction)} does not fit: ${cause}`,
      nextStep: `Undo it or take it out of ${CORRECTIONS_FILE}, and make it again if it is still needed.`,
    }));
}

/** From what the pre-pass cited to the coverage set, and from there to the active constraints. */
export function buildPacket({ standard, prePass, bindings, limits }: PacketInput): Packet {
  const citations = new Map(prePass.citations.map((citation) => [citation.provision.instanceId, citation]));
  // `verify` cites a waived provision only to show it as excluded.
  const waived = prePass.citations
    .filter(
      ({ by, provision }) =>
        by === "PROJECT" && decideApplicability(provision, bindings).applicability === "NOT_APPLICABLE",
    )
    .map(({ provision }) => provision.instanceId);
  // Closure adds nothing that is cited, and starts from nothing that is inert.
  const { excepted = [] } = prePass;
  const leftOut = excepted.map(({ instanceId }) => instanceId);
  const [cited, inert] = [new Set([...citations.keys(), ...leftOut]), new Set([...waived, ...leftOut])];
  const closure = closeOver({ standard, cited, inert, limits });
  const additions = new Map(closure.additions.map((addition) => [addition.provision.instanceId, addition]));

  const decisions: Decision[] = [];
  const constraints: Constraint[] = [];
  for (const provision of standard.document.provisions) {
    const { instanceId, section, kind, ordinal, modality, negated, text, condition, count, values, identifiers } =
      provision;
    const entry = citations.get(instanceId) ?? additions.get(instanceId);
    if (!entry || modality === null) continue;
    const decision = decideApplicability(refTo(standard, provision), bindings, citations.get(instanceId));
    decisions.push(decision);
    if (decision.applicability === "NOT_APPLICABLE") continue;
    const deviation = deviationOn(decision.provision, bindings);
    constraints.push({
      id: `C${constraints.length + 1}`,
      ...decision.provision,
      key: { section, kind, ordinal },
      ...{ modality, negated, text, condition, count, values, identifiers },
      ...(provision.context && { context: provision.context }),
      implication: implicationOf(provision),
      applicability: decision.applicability,
      relation: additions.get(instanceId)?.relation ?? null,
      ambiguous: entry.ambiguous,
      ...(deviation && { deviation }),
    });
  }

  const declared = declaredSections(standard, bindings);
  const named = prePass.sections.filter((section) => !declared.waived.has(section));
  const sections = new Set([...constraints.map(({ key }) => key.section), ...named]);
  const gaps = [
    ...prePass.gaps,
    ...citedNothing(prePass),
    ...closure.gaps,
    ...unextractedKeywords(standard, sections),
    ...unfitCorrections(standard, sections),
  ];
  const coverage = {
    complete: gaps.length === 0,
    reason: gaps.map(({ reason }) => reason).join("; ") || null,
    cited: citations.size,
    added: additions.size,
    excluded: decisions.length - constraints.length,
    gaps,
  };
  const setId = setIdOf(
    standard,
    constraints.map(({ instanceId }) => instanceId),
  );
  const set = { setId, standard: { id: standard.id, revision: standard.revision }, constraints, coverage };
  return {
    additions: closure.additions,
    context: closure.context,
    decisions,
    excepted,
    sections: new Map([[standard.id, [...sections]]]),
    set,
  };
}
