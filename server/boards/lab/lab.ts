import { existsSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { finishAll } from "@/server/platform/finish-all";
import { removeFolder } from "@/server/platform/remove-folder";
import { TOPOLOGIES, type Topology } from "../engine/lanes";
import { viewMission, type MissionView } from "../engine/missions";
import { checkoutsOf, type LabCheckout } from "./checkouts";
import { isRedispatch, judgeClauses, type ClauseId, type Finding } from "./clauses";
import { LAB_SLUG, type LabBoard } from "./lab-board";
import { labFolder, layOutLab, readSeal, sweep, writeSeal } from "./store";
import { tryAdvance } from "./trial";
import { takingTurns } from "./turns";

export const MAX_WAITING = 12;

export interface LabRepository {
  topology: Topology;
  view: MissionView;
  clauses: Record<ClauseId, Finding>;
  checkouts: LabCheckout[];
}

/** One at a time, so that nothing reads or sweeps away a lab that is half written, and viewers cannot swamp the server. */
const inTurn = takingTurns(MAX_WAITING, `${MAX_WAITING} boards are waiting to be laid out. Try again in a moment.`);

async function examine(folder: string, topology: Topology): Promise<LabRepository> {
  const root = join(folder, topology);
  // git would otherwise answer for a repository that holds the data folder.
  if (!existsSync(join(root, ".git/HEAD"))) throw new InputError(`${root} has been removed.`);
  const view = await viewMission(root, LAB_SLUG);
  const trial = isRedispatch(view) ? await tryAdvance(root, LAB_SLUG) : null;
  return { topology, view, clauses: judgeClauses(view, trial), checkouts: checkoutsOf(view) };
}

const examineAll = (folder: string): Promise<LabRepository[]> =>
  finishAll(TOPOLOGIES.map((topology) => examine(folder, topology)));

/** All but the envelopes' times. */
function sealOf(repositories: LabRepository[]): string {
  return digestOf(
    repositories.map(({ view: { query, advance, ...view }, ...rest }) => [
      rest,
      view,
      [query, advance].map((envelope) => ({ ...envelope, timestamp: null })),
    ]),
  );
}

/** Null where there is none, or it has been changed from outside: a board must look the same to everybody. */
async function keptLab(folder: string): Promise<LabRepository[] | null> {
  const seal = readSeal(folder);
  const repositories = seal === null ? null : await examineAll(folder).catch(() => null);
  return repositories && sealOf(repositories) === seal ? repositories : null;
}

async function newLab(folder: string, board: LabBoard): Promise<LabRepository[]> {
  await removeFolder(folder);
  await sweep();
  await layOutLab(folder, board);
  return examineAll(folder);
}

/** The board as four real repositories. They are kept for a while, and evaluated afresh each time. */
export function openLab(board: LabBoard, signal?: AbortSignal): Promise<LabRepository[]> {
  return inTurn(async () => {
    const folder = labFolder(board);
    const repositories = (await keptLab(folder)) ?? (await newLab(folder, board));
    writeSeal(folder, sealOf(repositories));
    return repositories;
  }, signal);
}
