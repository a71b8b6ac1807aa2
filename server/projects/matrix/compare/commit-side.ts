import { connection } from "@/server/platform/db/client";
import { loadProjectAt } from "@/server/runs/gate/base-project";
import { fingerprintCommit, hasOwnSettings, resolveCommit } from "@/server/runs/gate/commit-tree";
import { runSummary } from "@/server/runs/read-runs";
import { standingOnTree } from "@/server/runs/standing/on-tree";
import { getProject } from "../../projects";
import { findingsIn } from "../history";
import { boundStandard, rowsOf } from "../matrix-of";
import { readCommits } from "./commits";
import type { CommitSubject, OpenSide } from "./comparison";
import { cellsOfRows, NO_CITATIONS, standardsBoundBy } from "./project-side";

async function lastRunOf(projectId: string, commit: string): Promise<CommitSubject["lastRun"]> {
  const { client, containing } = await connection();
  const rows = await client.run.findMany({
    where: { projectId, AND: ['"at":{"ref":', commit].map((text) => ({ order: containing(text) })) },
    select: { id: true },
    orderBy: { createdAt: "desc" },
  });
  for (const { id } of rows) {
    const { order, state } = await runSummary(id);
    if (order.at?.commit === commit) return { id, state };
  }
  return null;
}

/** As the matrix would have it on a clean checkout of the commit, from findings on that very tree. */
export async function openCommit(projectId: string, ref: string, actor: string): Promise<OpenSide> {
  const project = await getProject(projectId);
  const at = await resolveCommit(project, ref);
  const [loaded, tree, own, [described]] = await Promise.all([
    loadProjectAt(project, actor, { at }),
    fingerprintCommit(project.repository, at.commit),
    hasOwnSettings(project, at.commit),
    readCommits(project.repository, ["--no-walk", at.commit]),
  ]);
  if (!described) throw new Error(`git does not list the commit ${at.commit}.`);
  return {
    standards: standardsBoundBy(loaded),
    async read(standardId) {
      // First, so that a run which ends meanwhile is not shown as ended without its findings.
      const lastRun = await lastRunOf(projectId, at.commit);
      const subject = { kind: "commit", project, ...described, hasOwnSettings: own, lastRun } as const;
      if (standardId === undefined) return { subject: { ...subject, isJudged: false }, tree, cells: [] };
      const standard = boundStandard(loaded, standardId);
      const findings = findingsIn(await standingOnTree(projectId, standard, { tree, configDigest: loaded.digest }));
      const cells = cellsOfRows(standard, rowsOf(standard, loaded.bindings, findings, NO_CITATIONS));
      return { subject: { ...subject, isJudged: findings.current.size > 0 }, tree, cells };
    },
  };
}
