import { existsSync } from "node:fs";
import { join } from "node:path";
import { uniqueBy } from "@/server/platform/collections";
import { digestOf } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { TOPOLOGIES, type Topology } from "../engine/lanes";
import { viewMission, type BoardAnswer, type MissionView } from "../engine/missions";
import { isRedispatch, judgeClauses, type ClauseId, type Finding } from "./clauses";
import { LAB_SLUG, labBoardSchema, labPackage, type LabBoard } from "./lab-board";
import { folderOf, readSource, type LabSource, type SourceReading } from "./source";
import { inTurn, markUsed, readRecord, writeLab, type LabRecord } from "./store";
import { tryAdvance } from "./trial";

export type LabRepository = { topology: Topology; root: string } & (
  | { fault: null; view: MissionView; clauses: Record<ClauseId, Finding> }
  /** It has been removed or broken from outside. */
  | { fault: string; view: null; clauses: null }
);

export interface Lab {
  source: { title: string; answer: BoardAnswer | null; fault: string | null };
  board: LabBoard;
  /** The board is no longer its source's. */
  edited: boolean;
  /** Changes from outside have left the repositories with different boards. */
  diverged: boolean;
  /** Changes whenever an answer may. */
  version: string;
  repositories: LabRepository[];
}

async function examine(folder: string, topology: Topology): Promise<LabRepository> {
  const root = join(folder, topology);
  try {
    // git would otherwise answer for a repository that holds the data folder.
    if (!existsSync(join(root, ".git/HEAD"))) throw new InputError("This repository has been removed.");
    const view = await viewMission(root, LAB_SLUG);
    const trial = isRedispatch(view) ? await tryAdvance(root, LAB_SLUG) : null;
    return { topology, root, fault: null, view, clauses: judgeClauses(view, trial) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { topology, root, fault: error.message, view: null, clauses: null };
  }
}

/** The distinct boards that the repositories hold by now. */
function boardsHeld(repositories: LabRepository[], laidOut: LabBoard): LabBoard[] {
  const views = repositories.flatMap(({ view }) => view ?? []);
  const states = views.flatMap(({ surface }) => (surface?.kind === "coordination" ? surface.state : []));
  const boards = views
    .filter(({ fault }) => fault === null)
    .flatMap(({ packages, issuedStep }) =>
      states.map((surface) => labBoardSchema.safeParse({ packages: packages.map(labPackage), issuedStep, surface })),
    )
    .map(({ data }) => data ?? laidOut);
  return uniqueBy(boards, digestOf);
}

async function report(folder: string, reading: SourceReading, record: LabRecord): Promise<Lab> {
  const repositories = await Promise.all(TOPOLOGIES.map((topology) => examine(folder, topology)));
  const held = boardsHeld(repositories, record.board);
  const board = (held.length === 1 && held[0]) || record.board;
  return {
    source: { title: reading.title, answer: reading.answer, fault: reading.fault },
    board,
    edited: digestOf(board) !== record.sourceDigest,
    diverged: held.length > 1,
    version: digestOf(repositories.map(({ view }) => view && [view.packages, view.run, view.surface])),
    repositories,
  };
}

/** `change` is a board to lay out, or "reset" for the source's own. The source itself is only ever read. */
export function openLab(source: LabSource, change?: LabBoard | "reset"): Promise<Lab> {
  return inTurn(async () => {
    const folder = folderOf(source);
    const reading = await readSource(source);
    const stored = readRecord(folder);
    const fresh = reading.board && { board: reading.board, sourceDigest: digestOf(reading.board) };
    const current = fresh && (change === "reset" || fresh.sourceDigest !== stored?.sourceDigest) ? fresh : stored;
    if (!current) throw new InputError(reading.fault ?? "There is no board to lay out.");
    const record = change && change !== "reset" ? { ...current, board: change } : current;
    if (record === stored && !change) await markUsed(folder);
    else await writeLab(folder, record);
    return report(folder, reading, record);
  });
}
