import type { Task } from "@/server/audit/demonstration-events";
import { stretchesOf } from "@/server/platform/collections";
import { refKey, refTo } from "@/server/standards/provision-ref";
import type { Tried } from "../try-provisions";
import type { Case } from "./draft";
import { faultsForAuthor } from "./feedback";
import { tryDraftOn } from "./try-cases";
import type { Workbench } from "./workbench";

/** A test that has never met a counterexample is worth challenging, though it satisfies. */
function isOpen({ position: { status, strength }, counterexamples }: Tried): boolean {
  return (
    status === "NOT_DEMONSTRATED" ||
    (strength === "TESTED" && counterexamples.every(({ outcome }) => outcome === "STALE"))
  );
}

function turnsNotNeeded({ checks, counterexamples }: Tried): Task[] {
  const passes = checks.length > 0 && checks.every(({ outcome }) => outcome === "PASSED");
  const isChallenged = counterexamples.some(({ outcome }) => outcome !== "STALE" && outcome !== "BROKEN");
  return [...(passes ? ["BIND" as const] : []), ...(isChallenged ? ["CHALLENGE" as const] : [])];
}

/** The packet's requirements that the present evidence leaves open, less those that the workbench has. */
export async function openCases(bench: Workbench): Promise<Case[]> {
  const known = new Set(bench.cases.map(({ provision }) => refKey(provision)));
  const provisions = (bench.prepared.packet?.set.constraints ?? [])
    .filter((each) => each.modality === "SHALL" && !each.ambiguous && !each.deviation && !known.has(refKey(each)))
    .map((each) => refTo(each.standard, each));
  if (provisions.length === 0) return [];
  const triedOf = await tryDraftOn(bench, "SURVEY", provisions);
  return provisions.flatMap((provision) => {
    const tried = triedOf(provision);
    if (!isOpen(tried)) return [];
    const had = turnsNotNeeded(tried);
    const remark = had.includes("BIND") ? "" : faultsForAuthor(tried).join("\n");
    return { provision, checks: [], waiver: null, counterexamples: [], had, remark, attainment: null };
  });
}

/** Those that are not settled, in the document's order. */
export function batchesOf(cases: readonly Case[], size: number): Case[][] {
  return stretchesOf(
    cases.filter(({ attainment }) => attainment === null),
    (_, batch) => batch.length < size,
  );
}
