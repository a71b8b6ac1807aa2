import { database, type Transaction } from "@/server/platform/db/client";
import type { Project } from "@/server/projects/project";
import { fingerprintProject } from "@/server/workspace/tree-store";
import { catchUp, commitPart, PARTS, readParts } from "../standing/store";

/** The parts of a standing that a screen can show: the named ones, and those of the trees that the checkout holds or last held. */
export async function partsInUse({ id, repository }: Project): Promise<string[]> {
  await catchUp(id);
  const held = (await readParts(await database(), id, [PARTS.checkout])).flatMap(({ entries }) => entries);
  // The folder may have gone, or lie on another machine.
  const present = await fingerprintProject(repository).catch(() => []);
  return [...new Set([Object.values(PARTS), held.map(({ judged }) => judged.final), present].flat())];
}

export async function isInStanding(
  from: Transaction,
  projectId: string,
  parts: string[],
  id: string,
): Promise<boolean> {
  const where = { projectId, part: { in: parts }, entries: { contains: `"runId":${JSON.stringify(id)}` } };
  if ((await from.standing.count({ where })) > 0) return true;
  // The Overview also shows what a project's newest run found.
  const finished = { projectId, state: "FINISHED" };
  const newest = await from.run.findFirst({ where: finished, orderBy: { createdAt: "desc" }, select: { id: true } });
  return newest?.id === id;
}

/** Takes a run's findings out of the parts of a tree that the checkout does not hold. Should that tree return, it is judged again. */
export async function dropFindings(from: Transaction, projectId: string, tree: string, id: string): Promise<void> {
  for (const { standard, part, entries } of await readParts(from, projectId, [tree, commitPart(tree)])) {
    const where = { projectId, part, standardId: standard.id, revision: standard.revision };
    const others = entries.filter(({ runId }) => runId !== id);
    if (others.length === 0) await from.standing.deleteMany({ where });
    else await from.standing.updateMany({ where, data: { entries: JSON.stringify(others) } });
  }
}
