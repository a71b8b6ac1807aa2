import type { Fault, Freshness } from "@/server/engine/freshness";
import { decideApplicability } from "@/server/engine/packet/applicability";
import { passOrFail } from "@/server/engine/pass-or-fail";
import { database } from "@/server/platform/db/client";
import type { Project } from "@/server/projects/project";
import type { StandardRef } from "@/server/standards/provision-ref";
import { runFreshness, type Checkout } from "../freshness";
import { runSummary } from "../read-runs";
import type { StoredFinding } from "./entries";
import { standingsOf, type Standing } from "./standing";

export interface Concern {
  kind: "VIOLATION" | "CONFLICT" | "STALE";
  runId: string;
  standardId?: string;
  freshness: Freshness;
  /** The labels of the provisions on which the run has the last word, and which make it a concern. */
  provisions: string[];
}

/** No run will judge again what the project has stopped binding, dismissed or declared not applicable. */
function isDropped(checkout: Checkout | Fault, standard: StandardRef, { label, instanceId }: StoredFinding): boolean {
  if ("fault" in checkout || checkout.unavailable.some(({ id }) => id === standard.id)) return false;
  const bound = checkout.standards.find(({ id, revision }) => id === standard.id && revision === standard.revision);
  if (!bound?.provision(instanceId)?.modality) return true;
  const { applicability } = decideApplicability({ standard, label, instanceId }, checkout.bindings, undefined);
  return applicability === "NOT_APPLICABLE";
}

function concernsIn({ standard, latest }: Standing, checkout: Checkout | Fault): Concern[] {
  return latest.flatMap(({ runId, freshness, findings }) =>
    (["VIOLATION", "CONFLICT"] as const).flatMap((kind) => {
      const provisions = findings
        .filter(
          ({ required, status }) => required && status === (kind === "VIOLATION" ? "VIOLATED" : "EVIDENCE_CONFLICT"),
        )
        .filter((finding) => freshness.state === "CURRENT" || !isDropped(checkout, standard, finding))
        .map(({ label }) => label);
      return provisions.length > 0 ? { kind, runId, standardId: standard.id, freshness, provisions } : [];
    }),
  );
}

/** Each run whose violation or conflict is still the last word on a provision, and the last one if all findings are stale. */
export async function concernsOf(project: Project, checkout: Checkout | Fault, actor: string): Promise<Concern[]> {
  const newest = await (
    await database()
  ).run.findFirst({ where: { projectId: project.id, state: "FINISHED" }, orderBy: { createdAt: "desc" } });
  if (!newest) return [];
  const standings = await standingsOf(project.id, checkout);
  const found = standings.flatMap((standing) => concernsIn(standing, checkout));
  const isNew = (runId: string): boolean => found.every((each) => each.runId !== runId);

  // A change that is on offer, a lane and a pull request are in no standing. Another commit is no concern.
  const { id: runId, verdict, outcome, order } = await runSummary(newest.id);
  const hasFailed =
    outcome?.gate?.result === "WORSE" ||
    passOrFail(verdict, outcome?.regressions ?? 0, outcome?.lostEvidence) === "FAILED";
  if (hasFailed && !order.at) {
    const freshness = await runFreshness(runId, actor, checkout);
    if (freshness && freshness.state !== "STALE" && isNew(runId))
      found.push({ kind: "VIOLATION", runId, freshness, provisions: [] });
  }

  const entries = standings.flatMap(({ latest }) => latest).sort((a, b) => b.at.localeCompare(a.at));
  const [last] = entries;
  if (last && isNew(last.runId) && entries.every(({ freshness }) => freshness.state === "STALE"))
    found.push({ kind: "STALE", runId: last.runId, freshness: last.freshness, provisions: [] });
  return found;
}
