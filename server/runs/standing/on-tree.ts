import { checkTrail } from "@/server/audit/trail";
import { freshnessOf } from "@/server/engine/freshness";
import { database } from "@/server/platform/db/client";
import { isSameStandard, type StandardRef } from "@/server/standards/provision-ref";
import { firstOfEachProvision, newestFirst } from "./entries";
import type { Standing, WeighedEntry } from "./standing";
import { catchUp, commitPart, readParts } from "./store";

/** What runs have found on one tree, whatever the checkout holds. A finding under other settings is stale. */
export async function standingOnTree(
  projectId: string,
  standard: StandardRef,
  { tree, configDigest }: { tree: string; configDigest: string },
): Promise<Standing> {
  await catchUp(projectId);
  const parts = await readParts(await database(), projectId, [tree, commitPart(tree)]);
  const entries = parts.flatMap((part) => (isSameStandard(part.standard, standard) ? part.entries : []));
  const weighed: WeighedEntry[] = [];
  for (const entry of newestFirst(entries)) {
    const chain = await checkTrail(entry.runId);
    // No commit records what was installed, so whatever a run had will do.
    const present = {
      source: tree,
      configDigest,
      standards: [standard],
      dependencies: entry.judged.dependencies ?? "",
    };
    if (chain.intact && chain.sealed)
      weighed.push({ ...entry, freshness: freshnessOf(entry.judged, standard, present) });
  }
  const [latest = [], earlier = []] = ["CURRENT", "STALE"].map((state) =>
    firstOfEachProvision(weighed.filter(({ freshness }) => freshness.state === state)),
  );
  return { standard, latest, earlier, regressions: [], trend: [] };
}
