import { setImmediate as nextTurn } from "node:timers/promises";
import { InputError } from "@/server/base/errors";
import { primaryCheckout } from "@/server/board/checkout";
import { missionSlugs } from "@/server/board/mission";
import { listMissions } from "@/server/board/missions";
import { missionRow, type MissionRow } from "./mission-rows";
import { boardPaths } from "./watch-boards";
import { watchUntilChange } from "./watch-paths";

/** Fewer are read about as quickly as they are watched. */
const FEWEST_KEPT = 12;
/** A network folder may report no change. */
const KEPT_FOR_MS = 60_000;

const kept = new Map<string, Promise<MissionRow[]>>();

/** For lists alone. A decision or a move always reads the disk. */
export async function missionRows(folder: string): Promise<MissionRow[]> {
  // The second turn follows a look at the watchers, so a change made before this call is known.
  await nextTurn();
  await nextTurn();
  const known = kept.get(folder);
  if (known) return known;
  const checkout = primaryCheckout(folder);
  const read = async (): Promise<MissionRow[]> => (await listMissions(folder)).map(missionRow);
  if (missionSlugs(checkout.root).length < FEWEST_KEPT) return read();
  try {
    watchUntilChange(boardPaths(checkout), KEPT_FOR_MS, () => kept.delete(folder));
  } catch (error) {
    if (error instanceof InputError) return read();
    throw error;
  }
  const rows = read();
  kept.set(folder, rows);
  return rows;
}
