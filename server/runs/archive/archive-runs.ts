import { resolve } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { SITE_CHAIN } from "@/server/audit/chain";
import { orderSchema, type EventOf } from "@/server/audit/events";
import { checkTrail } from "@/server/audit/trail";
import { database } from "@/server/platform/db/client";
import { InputError, messageOf } from "@/server/platform/errors";
import { runDetail, runSummary, type RunSummary } from "../read-runs";
import { makeFolder, packRun, writeFiles } from "./files";
import { acceptedRunIds, reviewsOnBoards, workWaitingIn, type Hold } from "./holds";
import { isInStanding, partsInUse } from "./in-standing";
import { releaseRun } from "./release";
import { artifactsOf, Uses } from "./uses";

const DAY_MS = 86_400_000;
const PAGE_OF_RUNS = 500;

export interface ArchiveRequest {
  days: number;
  folder: string;
  dryRun?: boolean;
  actor: string;
}

/** What became of one old run. In a dry run, one that would be archived has no files. */
export type Disposal = { runId: string; project: string } & (
  { hold: null; files: EventOf<"run.archived">["files"] } | { hold: Hold; detail?: string }
);

interface Candidate {
  id: string;
  artifacts: string[];
  /** The runs whose proposal it accepts, or whose draft it resumes. */
  earlier: string[];
}

/** Reads what every run uses. The old ones come newest first, so that a run is reached after those that build on it. */
async function survey(cutoff: Date): Promise<{ old: Candidate[]; uses: Uses; continued: Set<string> }> {
  const [db, uses, old] = [await database(), new Uses(), new Array<Candidate>()];
  const continued = new Set(await acceptedRunIds());
  const dates = new Map<string, number>();
  for (let after = ""; ;) {
    const page = await db.run.findMany({ where: { id: { gt: after } }, orderBy: { id: "asc" }, take: PAGE_OF_RUNS });
    if (page.length === 0) break;
    for (const row of page) {
      const { id, createdAt, finishedAt, appliedAt } = row;
      const { accepted = [], demonstrate } = orderSchema.parse(JSON.parse(row.order));
      const earlier = [...accepted, demonstrate?.resumes].flatMap((each) => each?.runId ?? []);
      const artifacts = await artifactsOf(row);
      uses.add(id, [...artifacts, ...earlier]);
      for (const each of earlier) continued.add(each);
      if ((appliedAt ?? finishedAt ?? createdAt) < cutoff) old.push({ id, artifacts, earlier });
      dates.set(id, createdAt.getTime());
      after = id;
    }
    await yieldToOthers();
  }
  return { old: old.sort((a, b) => (dates.get(b.id) ?? 0) - (dates.get(a.id) ?? 0)), uses, continued };
}

/** Moves the runs that ended more than `days` ago into files, one at a time, and tells what became of each. */
export async function* archiveRuns({ days, folder: given, dryRun, actor }: ArchiveRequest): AsyncGenerator<Disposal> {
  const [db, folder, since] = [await database(), resolve(given), new Date()];
  const cutoff = new Date(since.getTime() - days * DAY_MS);
  // What is recorded after a break is never shown.
  if (!(await checkTrail(SITE_CHAIN)).intact)
    throw new InputError("The installation's trail has been altered, so nothing can be archived.", "CONFLICT");
  if (!dryRun) await makeFolder(folder);
  const { old, uses, continued } = await survey(cutoff);
  const projects = new Map<string, { parts: string[]; reviews: Set<string> }>();

  async function dispose(run: RunSummary, { id, artifacts, earlier }: Candidate): Promise<Disposal> {
    const { project, order, verdict, createdAt } = run;
    const kept = (hold: Hold, detail?: string): Disposal => ({ runId: id, project: project.name, hold, detail });
    const { parts, reviews } = projects.get(project.id) ?? {
      parts: await partsInUse(project),
      reviews: await reviewsOnBoards(project.id),
    };
    projects.set(project.id, { parts, reviews });
    if (reviews.has(id)) return kept("REVIEW");
    if (uses.count(id) > 0) return kept("NEEDED");
    if (await isInStanding(db, project.id, parts, id)) return kept("STANDING");

    let detail, packed;
    try {
      detail = await runDetail(id);
      if (!detail.chain.intact) return kept("BROKEN", `Event ${detail.chain.faultAt}: ${detail.chain.fault}.`);
      const hold = await workWaitingIn(detail, continued.has(id), actor);
      if (hold) return kept(hold);
      packed = await packRun(id, artifacts);
    } catch (error) {
      // One damaged run must not keep all the others in.
      return kept("BROKEN", messageOf(error));
    }
    const files = dryRun ? [] : await writeFiles(folder, id, packed.drafts);
    if (!files) return kept("CHANGED");
    const event: EventOf<"run.archived"> = {
      ...{ kind: "run.archived", runId: id, project, request: order.request, verdict, createdAt },
      ...{ standards: detail.record.project?.standards ?? [], trail: packed.trail, remarks: packed.remarks, files },
    };
    // An agent's server may still go by its start.
    const own = artifacts.filter((digest) => uses.count(digest) === 1 && digest !== order.start?.digest);
    if (!dryRun && !(await releaseRun({ run, event, actor, parts, artifacts: own, since, cutoff })))
      return kept("CHANGED");
    uses.remove(id, [...artifacts, ...earlier]);
    return { runId: id, project: project.name, hold: null, files };
  }

  for (const candidate of old) {
    // Another process may be archiving too.
    if (await db.archived.findUnique({ where: { runId: candidate.id } })) continue;
    yield await dispose(await runSummary(candidate.id), candidate);
    await yieldToOthers();
  }
}
