import { checkTrail } from "@/server/audit/trail";
import { freshnessOf, type Fault, type Freshness, type Present } from "@/server/engine/freshness";
import { groupBy } from "@/server/platform/collections";
import { database } from "@/server/platform/db/client";
import type { StandardRef } from "@/server/standards/provision-ref";
import { firstOfEachProvision, type Entry } from "./entries";
import { catchUp, PARTS, readParts } from "./store";

const BROKEN_TRAIL: Fault = { fault: "The run's trail fails its check." };

export interface WeighedEntry extends Entry {
  freshness: Freshness;
}

/** Where a project stands against one revision of a standard. Each list is newest first. */
export interface Standing {
  standard: StandardRef;
  /** One finding for each provision that has been judged: the current one if there is one, or else the last. */
  latest: WeighedEntry[];
  /** The last finding on each provision that is not current. */
  earlier: WeighedEntry[];
  regressions: WeighedEntry[];
  trend: WeighedEntry[];
}

/** The stored standings of a project, held against its checkout as it is now. */
export async function standingsOf(projectId: string, present: Present | Fault): Promise<Standing[]> {
  await catchUp(projectId);
  const tree = "fault" in present ? [] : [present.source];
  const stored = await readParts(await database(), projectId, [...Object.values(PARTS), ...tree]);

  const weigh = ({ judged }: Entry, standard: StandardRef): Freshness => freshnessOf(judged, standard, present);
  // A stale entry vouches for nothing as it is, so only the trails of the others are checked.
  const relied = stored.flatMap(({ standard, entries }) =>
    entries.filter((each) => weigh(each, standard).state !== "STALE"),
  );
  const broken = new Set<string>();
  for (const runId of new Set(relied.map((entry) => entry.runId))) {
    const chain = await checkTrail(runId);
    if (!chain.intact || !chain.sealed) broken.add(runId);
  }

  return [...groupBy(stored, ({ standard }) => `${standard.id} ${standard.revision}`).values()].flatMap((parts) => {
    const standard = parts[0]?.standard;
    if (!standard) return [];
    const weighed = (name: string | undefined): WeighedEntry[] =>
      (parts.find(({ part }) => part === name)?.entries ?? []).map((entry) => ({
        ...entry,
        freshness: freshnessOf(entry.judged, standard, broken.has(entry.runId) ? BROKEN_TRAIL : present),
      }));
    // A change that was applied and then reverted is as if it had never been applied.
    const all = [...weighed(tree[0]), ...weighed(PARTS.checkout)].filter(
      ({ freshness }) => freshness.state !== "NOT_APPLIED",
    );
    return {
      standard,
      latest: firstOfEachProvision(all),
      earlier: firstOfEachProvision(all.filter(({ freshness }) => freshness.state === "STALE")),
      regressions: weighed(PARTS.regressions),
      trend: weighed(PARTS.trend),
    };
  });
}
