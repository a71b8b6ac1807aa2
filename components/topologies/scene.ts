import { addressOf, boardIn } from "@/server/boards/lab/address";
import type { LabBoard } from "@/server/boards/lab/lab-board";
import { boardAt, type Moment } from "@/server/boards/lab/timeline";

/** What the screen starts from. A preset has only a home board, a made-up life only a timeline, and a mission both. */
export interface Scenario {
  timeline: Moment[];
  /** The board that is shown while the address names none. It comes after the timeline. */
  home: { board: LabBoard; says: string } | null;
}

export interface Scene {
  board: LabBoard;
  /** Among the timeline's moments, and then the home board. */
  place: number;
  count: number;
  says: string;
  at?: string;
  /** The board is not the scenario's own at that place. */
  edited: boolean;
  /** It is the home board, and changes with it. */
  atHome: boolean;
  /** The boards that are a step or two away, the likeliest first. */
  nearby: LabBoard[];
}

export const isSameBoard = (one: LabBoard, other: LabBoard): boolean =>
  JSON.stringify(addressOf(one)) === JSON.stringify(addressOf(other));

function boardOf({ timeline, home }: Scenario, place: number): LabBoard | null {
  return place < timeline.length ? boardAt(timeline, place) : place === timeline.length && home ? home.board : null;
}

/** A board in the address always wins, so a link outlives the history that it was taken from. */
export function sceneOf(scenario: Scenario, address: URLSearchParams): Scene | null {
  const { timeline, home } = scenario;
  const count = timeline.length + Number(home !== null);
  const asked = Number(address.get("at")) - 1;
  const place = timeline[asked] ? asked : home ? timeline.length : 0;
  const [given, own] = [boardIn(address)?.board, boardOf(scenario, place)];
  const board = given ?? own;
  if (!board) return null;
  const { says, at }: { says: string; at?: string } = timeline[place] ?? home ?? { says: "" };
  const edited = !own || !isSameBoard(board, own);
  const nearby = [place + 1, place - 1, place + 2, place - 2].flatMap(
    (each) => (each >= 0 && boardOf(scenario, each)) || [],
  );
  return { board, place, count, says, at, edited, nearby, atHome: !given && place === timeline.length };
}
