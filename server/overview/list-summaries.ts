import { z } from "zod";
import { database } from "@/server/platform/db/client";
import { isGitUrl } from "@/server/platform/git/remote";
import type { Project } from "@/server/projects/project";
import { checkSoon } from "./refresh";
import { summaryIn, type Summary } from "./summary";

const PAGE_SIZE = 10;
/** How old a check may get while its project is on screen. */
const RECHECK_MS = { folder: 15_000, url: 120_000 };
/** How long the next check may take, before the last stops counting. */
const GRACE_MS = 30_000;

export const summariesQuerySchema = z.object({
  search: z.string().max(200, "is too long").default(""),
  order: z.enum(["urgency", "name"]).default("urgency"),
  page: z.int().min(1).max(1_000_000).default(1),
  /** How long the screen has been open. A folder may have been edited just before, so no older check counts. */
  openForMs: z.number().min(0).optional(),
});
export type SummariesQuery = z.output<typeof summariesQuerySchema>;

export interface SummaryRow {
  project: Pick<Project, "id" | "name" | "path" | "example">;
  /** Null until the first check. */
  summary: Summary | null;
  checkedAt: string | null;
  /** False where the project may have moved on since. The summary is then history, and a check has been asked for. */
  confirmed: boolean;
}

export interface SummaryPage {
  rows: SummaryRow[];
  page: number;
  pages: number;
  /** Of the projects that match the search. */
  total: number;
  needing: number;
}

/** Reads one page of stored summaries, and no project's files. */
export async function listSummaries(query: SummariesQuery): Promise<SummaryPage> {
  const { search, order, openForMs = Infinity } = query;
  const table = (await database()).summary;
  // The database would take these characters as patterns, or refuse them.
  const words = search.toLowerCase().match(/[^\s%\\\p{Cc}]+/gu) ?? [];
  const where = { AND: words.map((word) => ({ words: { contains: word } })) };
  const [total, needing] = await Promise.all([
    table.count({ where }),
    table.count({ where: { ...where, rank: { lt: 0 } } }),
  ]);
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  const page = Math.min(query.page, pages);
  const stored = await table.findMany({
    where,
    include: { project: { select: { id: true, name: true, path: true, example: true } } },
    orderBy: [...(order === "urgency" ? [{ rank: "asc" } as const] : []), { name: "asc" }, { projectId: "asc" }],
    skip: (page - 1) * PAGE_SIZE,
    take: PAGE_SIZE,
  });

  const rows = stored.map(({ project, content, checkedAt, changes, seen }): SummaryRow => {
    const summary = summaryIn(content);
    const [isUrl, age] = [isGitUrl(project.path), Math.abs(Date.now() - (checkedAt?.getTime() ?? 0))];
    const recheckMs = RECHECK_MS[isUrl ? "url" : "folder"];
    const confirmed =
      summary !== null && seen === changes && age <= recheckMs + GRACE_MS && (isUrl || age <= openForMs);
    if (!confirmed || age > recheckMs) checkSoon({ projectId: project.id, checkedAt });
    return { project, summary, checkedAt: checkedAt?.toISOString() ?? null, confirmed };
  });
  return { rows, page, pages, total, needing };
}
