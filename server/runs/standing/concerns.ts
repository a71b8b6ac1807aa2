import type { Fault, Freshness } from "@/server/engine/freshness";
import { decideApplicability } from "@/server/engine/packet/applicability";
import { passOrFail } from "@/server/engine/pass-or-fail";
import { uniqueBy } from "@/server/platform/collections";
import { database } from "@/server/platform/db/client";
import type { Project } from "@/server/projects/project";
import { listProjects } from "@/server/projects/projects";
import type { StandardRef } from "@/server/standards/provision-ref";
import { checkoutOrFault, runFreshness, type Checkout } from "../freshness";
import { runSummary, type RunSummary } from "../read-runs";
import type { StoredFinding } from "./entries";
import { standingsOf, type Standing } from "./standing";

export interface Concern {
  kind: "VIOLATION" | "CONFLICT" | "STALE";
  run: RunSummary;
  freshness: Freshness;
  /** The labels of the provisions on which the run has the last word, and which make it a concern. */
  provisions: string[];
}
type Found = Omit<Concern, "run"> & { runId: string };

/** No run will judge again what the project has stopped binding, dismissed or declared not applicable. */
function isDropped(checkout: Checkout | Fault, standard: StandardRef, { label, instanceId }: StoredFinding): boolean {
  if ("fault" in checkout || checkout.unavailable.some(({ id }) => id === standard.id)) return false;
  const bound = checkout.standards.find(({ id, revision }) => id === standard.id && revision === standard.revision);
  if (!bound?.provision(instanceId)?.modality) return true;
  const { applicability } = decideApplicability({ standard, label, instanceId }, checkout.bindings, undefined);
  return applicability === "NOT_APPLICABLE";
}

function concernsIn({ standard, latest }: Standing, checkout: Checkout | Fault): Found[] {
  return latest.flatMap(({ runId, freshness, findings }) =>
    (["VIOLATION", "CONFLICT"] as const).flatMap((kind) => {
      const provisions = findings
        .filter(
          ({ required, status }) => required && status === (kind === "VIOLATION" ? "VIOLATED" : "EVIDENCE_CONFLICT"),
        )
        .filter((finding) => freshness.state === "CURRENT" || !isDropped(checkout, standard, finding))
        .map(({ label }) => label);
      return provisions.length > 0 ? { kind, runId, freshness, provisions } : [];
    }),
  );
}

async function concernsOf(project: Project, actor: string): Promise<Found[]> {
  const newest = await (
    await database()
  ).run.findFirst({ where: { projectId: project.id, state: "FINISHED" }, orderBy: { createdAt: "desc" } });
  if (!newest) return [];
  const checkout = await checkoutOrFault(project, actor);
  const standings = await standingsOf(project.id, checkout);
  const found = standings.flatMap((standing) => concernsIn(standing, checkout));

  // A change that is on offer, a lane and a pull request are in no standing.
  const { id: runId, verdict, outcome } = await runSummary(newest.id);
  if (
    outcome?.gate?.result === "WORSE" ||
    passOrFail(verdict, outcome?.regressions ?? 0, outcome?.lostEvidence) === "FAILED"
  ) {
    const freshness = await runFreshness(runId, actor, checkout);
    if (freshness && freshness.state !== "STALE") found.push({ kind: "VIOLATION", runId, freshness, provisions: [] });
  }

  const entries = standings.flatMap(({ latest }) => latest).sort((a, b) => b.at.localeCompare(a.at));
  const [last] = entries;
  if (last && entries.every(({ freshness }) => freshness.state === "STALE"))
    found.push({ kind: "STALE", runId: last.runId, freshness: last.freshness, provisions: [] });
  return uniqueBy(found, (each) => each.runId);
}

/** Each run whose violation or conflict is still the last word on a provision, and each project with only stale findings. */
export async function listConcerns(actor: string): Promise<Concern[]> {
  const concerns: Concern[] = [];
  for (const project of await listProjects())
    for (const { runId, ...concern } of await concernsOf(project, actor))
      concerns.push({ ...concern, run: await runSummary(runId) });
  return concerns.sort((a, b) => b.run.createdAt.localeCompare(a.run.createdAt));
}
