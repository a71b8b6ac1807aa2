import { uniqueBy } from "@/server/platform/collections";
import { listSome } from "@/server/platform/words";
import type { Excerpt } from "@/server/standards/provision-ref";
import type { Standard } from "@/server/standards/standard";
import type { Gap, ModelAnswer, PrePass } from "./packet";

const WITHOUT_THE_MODEL = "Run it again, or name the provisions in the request and run it without the model.";

function gapsOf({ outcome, failure, citations, objections }: ModelAnswer): Gap[] {
  const gap = (cause: Gap["cause"], reason: string): Gap[] => [{ cause, reason, nextStep: WITHOUT_THE_MODEL }];
  if (outcome === "NOT_COMPLETED") return gap("NOT_COMPLETED", `the pre-pass did not complete: ${failure}`);
  if (outcome === "WITHHELD") {
    const why = listSome(objections.map(({ reason }) => reason));
    return gap("WITHHELD", `the pre-pass's answer was withheld, since the evidence does not support it: ${why}`);
  }
  const citesAnything = citations.some(({ provision }) => provision.modality !== null);
  return citesAnything ? [] : gap("CITED_NOTHING", "the pre-pass answered and cited no provision");
}

/** A model can add to what the request names, and never drop any of it. What it only retrieved is not cited. */
export function mergePrePass(
  standard: Standard,
  named: PrePass,
  answer: ModelAnswer,
  retrieved: readonly Excerpt[],
): PrePass {
  const accepted = answer.outcome === "ANSWERED" ? answer.citations : [];
  const excepted = new Set(named.excepted?.map(({ instanceId }) => instanceId));
  const added = accepted.filter(({ provision }) => provision.modality !== null && !excepted.has(provision.instanceId));
  const citations = [...named.citations, ...added];
  const lookedAt = [...named.retrieved, ...retrieved, ...accepted.map(({ provision }) => provision)];
  const distinct = uniqueBy(citations, ({ provision }) => provision.instanceId);
  return {
    method: "MODEL",
    outcome: answer.outcome,
    retrieved: standard.inDocumentOrder(uniqueBy(lookedAt, ({ instanceId }) => instanceId)),
    citations: standard
      .inDocumentOrder(distinct.map((citation) => ({ citation, instanceId: citation.provision.instanceId })))
      .map(({ citation }) => citation),
    sections: named.sections,
    ...(named.excepted && { excepted: named.excepted }),
    gaps: [...named.gaps, ...gapsOf(answer)],
  };
}
