import type { GateResult } from "@/server/engine/verdict/effects";
import { verdictSchema, type Verdict } from "@/server/engine/verdict/judgement";
import { connection } from "@/server/platform/db/client";
import { type Project } from "@/server/projects/project";
import { listProjects } from "@/server/projects/projects";
import { outcomeSchema } from "@/server/runs/outcome";
import type { StandardRef } from "@/server/standards/provision-ref";
import { findProvisions, type Hit } from "@/server/standards/store/find-provisions";
import { listRetirements } from "@/server/standards/store/retired";
import { CACHED_STANDARDS, listedStandards, type StandardSummary } from "@/server/standards/store/standards";

const MOST_OF_A_KIND = 6;

export interface Matches {
  projects: Project[];
  runs: {
    id: string;
    request: string;
    projectName: string;
    verdict: Verdict | null;
    regressions: number;
    lostEvidence: number;
    gate: GateResult | null;
  }[];
  standards: Pick<StandardSummary, "id" | "revision" | "title">[];
  provisions: Hit[];
}

async function findRuns(words: string[]): Promise<Matches["runs"]> {
  const { client, containing } = await connection();
  const rows = await client.run.findMany({
    where: {
      AND: words.map((word) => ({
        OR: [{ request: containing(word) }, { id: { startsWith: word } }, { project: { name: containing(word) } }],
      })),
    },
    select: { id: true, request: true, verdict: true, outcome: true, project: { select: { name: true } } },
    orderBy: { createdAt: "desc" },
    take: MOST_OF_A_KIND,
  });
  return rows.map(({ project, verdict, outcome, ...run }) => {
    const {
      regressions = 0,
      lostEvidence = 0,
      gate,
    } = outcome === null ? {} : outcomeSchema.parse(JSON.parse(outcome));
    return {
      ...run,
      projectName: project.name,
      verdict: verdictSchema.nullable().parse(verdict),
      regressions,
      lostEvidence,
      gate: gate?.result ?? null,
    };
  });
}

/** To search a standard is to load it. Among more than fit in memory, the database names the newest that hold every word. */
async function worthSearching(standards: StandardRef[], words: string[]): Promise<StandardRef[]> {
  if (words.length === 0) return [];
  if (standards.length <= CACHED_STANDARDS) return standards;
  const { client, containing } = await connection();
  const retired = (await listRetirements()).map(({ id, revision }) => ({ id, revision }));
  return client.standard.findMany({
    where: { AND: words.map((word) => ({ document: containing(word) })), NOT: retired },
    select: { id: true, revision: true },
    orderBy: { createdAt: "desc" },
    take: CACHED_STANDARDS / 2,
  });
}

/** For the command palette. With no text: projects, standards and the newest runs. */
export async function findAnything(text: string): Promise<Matches> {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const fits = (...fields: string[]): boolean => words.every((word) => fields.join(" ").toLowerCase().includes(word));
  const [projects, standards, runs] = await Promise.all([listProjects(), listedStandards(), findRuns(words)]);
  const { hits } = await findProvisions({
    standards: await worthSearching(standards, words),
    text,
    limit: MOST_OF_A_KIND,
  });
  return {
    projects: projects.filter(({ name, path }) => fits(name, path)).slice(0, MOST_OF_A_KIND),
    runs,
    standards: standards
      .filter(({ id, revision, title }) => fits(id, revision, title))
      .slice(0, MOST_OF_A_KIND)
      .map(({ id, revision, title }) => ({ id, revision, title })),
    provisions: hits,
  };
}
