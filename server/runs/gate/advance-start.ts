import type { Start } from "@/server/audit/start";
import { isAccepted } from "@/server/engine/evidence/taint";
import { database } from "@/server/platform/db/client";
import type { Project } from "@/server/projects/project";
import { withScratchStore } from "@/server/workspace/tree-store";
import { runDetail, type RunDetail } from "../read-runs";
import { digestOfRules } from "./base-project";
import { restoreStart, storeStart, treeWithDiff } from "./start-tree";

/** The runs since `since` that judged an agent's edits with a person's acceptance, and that the checkout holds. Oldest first. */
export async function acceptedRuns(project: Project, since: Date, known: ReadonlySet<string>): Promise<RunDetail[]> {
  const rows = await (
    await database()
  ).run.findMany({
    where: { projectId: project.id, state: "FINISHED", createdAt: { gte: since }, order: { contains: '"accepted":' } },
    orderBy: { createdAt: "asc" },
    select: { id: true },
  });
  const runs = await Promise.all(rows.filter(({ id }) => !known.has(id)).map(({ id }) => runDetail(id)));
  return runs.filter(
    ({ order, record, appliedAt }) =>
      order.start && record.closing && (appliedAt !== null || !record.epochs.at(-1)?.diffDigest),
  );
}

/** `start` with the edits that a person accepted in one of `acceptedRuns`, so that nobody is asked for them twice. */
export function advanceStart(start: Start, { id, project, order, record }: RunDetail): Promise<Start> {
  return withScratchStore(project.repository, async (store) => {
    const tree = await restoreStart(store, start);
    // Otherwise the new digest would take in a correction that nobody has reviewed.
    if (!order.start || (await digestOfRules(project, store, tree)) !== start.rules) return start;
    let judged = await restoreStart(store, order.start);
    for (const diff of [record.base?.edits, record.epochs.at(-1)])
      judged = await treeWithDiff(store, judged, diff?.diffDigest ?? null);
    const accepted = (await store.changes(tree, judged)).filter((each) => isAccepted(each, order.accepted ?? []));
    if (accepted.length === 0) return start;
    const next = await store.treeWith(tree, accepted);
    const acceptedIn = [...(start.acceptedIn ?? []), id];
    return storeStart(store, { ...start, tree: next, rules: await digestOfRules(project, store, next), acceptedIn });
  });
}
