import { PIPELINE_ACTOR } from "@/server/audit/trail";
import { hasMissions, projectBoard } from "@/server/boards/project-boards";
import { uniqueBy } from "@/server/platform/collections";
import { abridge } from "@/server/platform/words";
import { matricesIn } from "@/server/projects/matrix/matrices";
import type { Project } from "@/server/projects/project";
import { checkoutOrFault } from "@/server/runs/freshness";
import { concernsOf } from "@/server/runs/standing/concerns";
import { waitingProposals } from "@/server/runs/standing/proposals";
import {
  faultNeed,
  needsOfBindings,
  needsOfBoard,
  needsOfDeviations,
  needsOfFindings,
  needsOfStaleness,
} from "./needs";
import { rankOf, summaryOfMatrix, type Need, type Summary } from "./summary";

const LONGEST_DETAIL = 600;

/** Reads the project as it is now. `bound` has the ids of its standards, those that cannot be loaded too. */
export async function summarise(project: Project): Promise<Summary & { bound: string[] }> {
  const checkout = await checkoutOrFault(project, PIPELINE_ACTOR);
  const loaded = "fault" in checkout ? null : checkout;
  const faults = "fault" in checkout ? [checkout.fault] : checkout.unavailable.map(({ message }) => message);
  const matrices = loaded ? await matricesIn(project, loaded) : [];
  const concerns = await concernsOf(project, checkout, PIPELINE_ACTOR);
  const proposals = loaded ? await waitingProposals(project.id, loaded) : [];
  const needs: Need[] = [
    ...faults.map(faultNeed),
    ...needsOfFindings(concerns),
    ...(faults.length > 0 ? [] : needsOfStaleness(matrices, concerns)),
    ...matrices.flatMap(needsOfDeviations),
    ...needsOfBindings(matrices),
    ...(hasMissions(project) ? needsOfBoard(await projectBoard(project)) : []),
    ...proposals.map(({ runId, request, items }): Need => ({
      kind: "PROPOSAL",
      count: items,
      detail: request,
      target: runId,
    })),
  ];
  return {
    bound: loaded?.config.standards.map(({ id }) => id) ?? [],
    standards: matrices.map(summaryOfMatrix),
    // The board and the settings can fail for one cause.
    needs: uniqueBy(needs, (need) => JSON.stringify(need))
      .map((need) => ({ ...need, detail: abridge(need.detail, LONGEST_DETAIL) }))
      .sort((a, b) => rankOf(a) - rankOf(b)),
  };
}
