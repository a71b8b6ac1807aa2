import type { Order } from "@/server/audit/events";
import type { BaseRef } from "@/server/audit/gate-events";
import { viewMission } from "@/server/boards/engine/missions";
import type { ReviewOrder } from "@/server/boards/events";
import { sourceDigestOf } from "@/server/boards/reviews/trees";
import { freshnessOf, type Fault, type Freshness, type Present } from "@/server/engine/freshness";
import { caught, InputError } from "@/server/platform/errors";
import { repositoryRoot } from "@/server/platform/git/repository";
import { loadProject, type LoadedProject } from "@/server/projects/load-project";
import type { Project } from "@/server/projects/project";
import { findDependencies } from "@/server/workspace/dependencies";
import { digestDependencies } from "@/server/workspace/dependency-digest";
import { Subfolder } from "@/server/workspace/subfolder";
import { fingerprintProject } from "@/server/workspace/tree-store";
import { resolveBase } from "./gate/base-commit";
import { loadProjectAt } from "./gate/base-project";
import { runOutline, runSummary } from "./read-runs";

// Gathers what `freshnessOf` holds each kind of run against.

export type Checkout = LoadedProject & Omit<Present, "standards">;

const faultOf = caught(InputError, ({ message }): Fault => ({ fault: message }));

export async function withState(project: LoadedProject): Promise<Checkout> {
  const { repository, config, digest } = project;
  const [source, dependencies] = await Promise.all([
    fingerprintProject(repository),
    findDependencies(repository, config.ignored_dependencies, Subfolder.of(project)).then((paths) =>
      digestDependencies(repository, paths),
    ),
  ]);
  return { ...project, source, dependencies, configDigest: digest };
}

export async function readCheckout(project: Project, actor: string): Promise<Checkout> {
  await repositoryRoot(project.repository);
  return withState(await loadProject(project, actor));
}

export function checkoutOrFault(project: Project, actor: string): Promise<Checkout | Fault> {
  return readCheckout(project, actor).catch(faultOf);
}

async function presentOfGate(
  project: Project,
  actor: string,
  base: BaseRef,
  gate: Order["gate"],
): Promise<Present | Fault> {
  await repositoryRoot(project.repository);
  const { commit } = await resolveBase(project.repository, base.ref);
  if (commit !== base.commit) return { fault: `The base ${base.ref} has moved.` };
  return withState(await loadProjectAt(project, actor, { base, gate }));
}

async function presentOfLanes(checkout: Checkout | Fault, { mission, wp }: ReviewOrder): Promise<Present | Fault> {
  if ("fault" in checkout) return checkout;
  const view = await viewMission(checkout.repository, mission);
  return view.fault ? { fault: view.fault.message } : { ...checkout, source: await sourceDigestOf(view, wp) };
}

/** Null for a run that judged no source. Give `checkout` where it has been read already. */
export async function runFreshness(id: string, actor: string, checkout?: Checkout | Fault): Promise<Freshness | null> {
  const { project, plan, order, outcome } = await runSummary(id);
  if (!outcome?.judged) return null;
  const { judged, standard } = outcome;
  if (order.base) {
    // The first release recorded the tree with the base's tests, so it goes by the checkout from which that was made.
    const source = (await runOutline(id)).record.base?.checkout ?? judged.final;
    const present = await presentOfGate(project, actor, order.base, order.gate).catch(faultOf);
    return freshnessOf({ ...judged, before: source, final: source }, standard, present);
  }
  checkout ??= await checkoutOrFault(project, actor);
  if (plan.kind !== "review") return freshnessOf(judged, standard, checkout);
  const lanes = plan.review.sourceDigest;
  const present = await presentOfLanes(checkout, plan.review).catch(faultOf);
  return freshnessOf({ ...judged, before: lanes, final: lanes }, standard, present);
}
