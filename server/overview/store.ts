import { isDeepStrictEqual } from "node:util";
import { emptySummary, outdateSummaries } from "@/server/audit/outdate-summaries";
import { database, transact, type Prisma } from "@/server/platform/db/client";
import { messageOf } from "@/server/platform/errors";
import type { Matrix } from "@/server/projects/matrix/matrix";
import { projectOf, type Project } from "@/server/projects/project";
import { faultNeed } from "./needs";
import { summarise } from "./summarise";
import { rankOf, summaryIn, summaryOfMatrix } from "./summary";

const DAY_MS = 86_400_000;
const FOLDER_DUE_MS = 15 * 60_000;
/** Then the process that claimed it is taken to have died. */
const CLAIM_MS = 60_000;

/** A summary as somebody saw it. If it has been checked since, it is left alone. */
export interface Sighting {
  projectId: string;
  checkedAt: Date | null;
}

function unclaimed(): Prisma.SummaryWhereInput {
  return { OR: [{ claimedAt: null }, { claimedAt: { lt: new Date(Date.now() - CLAIM_MS) } }] };
}

/** To check a git URL is to fetch it, so that waits for the next day, when a deviation may expire. */
function nextDue({ url }: Project, checkedAt: Date): Date {
  const at = checkedAt.getTime();
  return new Date(url ? (Math.floor(at / DAY_MS) + 1) * DAY_MS : at + FOLDER_DUE_MS);
}

/** Gives each listed project a row, after an upgrade or the loss of the table. */
export async function enlistProjects(): Promise<void> {
  await transact(async (transaction) => {
    await transaction.summary.deleteMany({ where: { project: { removed: true } } });
    const missing = await transaction.project.findMany({ where: { removed: false, summary: null } });
    if (missing.length > 0) await transaction.summary.createMany({ data: missing.map(emptySummary) });
  });
}

export async function firstDue(by: Date): Promise<Sighting | null> {
  return (await database()).summary.findFirst({
    where: { dueAt: { lte: by }, ...unclaimed() },
    select: { projectId: true, checkedAt: true },
    orderBy: { dueAt: "asc" },
  });
}

/** Makes a project's summary again, unless another process has done so or is at it. */
export async function checkProject({ projectId, checkedAt: sighted }: Sighting): Promise<void> {
  const checkedAt = new Date();
  const where = { projectId, checkedAt: sighted, ...unclaimed() };
  const row = await transact(async ({ summary }) => {
    const { count } = await summary.updateMany({ where, data: { claimedAt: checkedAt } });
    return count > 0 ? summary.findUnique({ where: { projectId }, include: { project: true } }) : null;
  });
  if (!row) return;
  const project = projectOf(row.project);
  // Whatever goes wrong, the old totals must not stay.
  const { bound, ...summary } = await summarise(project).catch((error: unknown) => {
    console.error(`onus: ${project.name} could not be checked: ${messageOf(error)}`);
    return {
      bound: [],
      standards: [],
      needs: [faultNeed("Onus met an internal error. The server's log has the details.")],
    };
  });
  const data = {
    ...{ checkedAt, claimedAt: null, seen: row.changes, content: JSON.stringify(summary) },
    words: [project.name, project.path, ...bound].join(" ").toLowerCase(),
    rank: rankOf(summary.needs[0]),
  };
  await transact(async (transaction) => {
    await transaction.summary.updateMany({ where: { projectId, seen: { lte: row.changes } }, data });
    // One that was changed while it was read stays due.
    await transaction.summary.updateMany({
      where: { projectId, changes: row.changes },
      data: { dueAt: nextDue(project, checkedAt) },
    });
  });
}

/** A matrix that has just been read outdates a summary that says otherwise. */
export async function heedMatrix(matrix: Matrix): Promise<Matrix> {
  const where = { projectId: matrix.project.id };
  const row = await (await database()).summary.findUnique({ where });
  if (!row || row.seen !== row.changes) return matrix;
  const stored = summaryIn(row.content)?.standards.find(({ id }) => id === matrix.standard.id);
  if (!isDeepStrictEqual(stored, summaryOfMatrix(matrix)))
    await transact((transaction) => outdateSummaries(transaction, where));
  return matrix;
}
