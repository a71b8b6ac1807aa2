import { setImmediate as letOthersRun } from "node:timers/promises";
import { answerOf, consultBoard, type BoardAnswer } from "./authority";
import { boardOf, progressOf, type Progress, type WorkPackage } from "./board";
import { primaryCheckout } from "./checkout";
import type { Envelope } from "./envelope";
import { attempt, BoardFault, type Fault } from "./fault";
import type { LaneOrUnseeded, Topology } from "./lanes";
import { missionSlugs, requireMission } from "./mission";
import { outlookOf, type Outlook } from "./outlook";
import { answerAdvance, answerQuery, takeReading, type Reading } from "./reading";
import type { Run } from "./snapshot";
import { primarySurface, readSurface, type Surface } from "./surface";

export type { BoardAnswer, Envelope, Fault, Outlook, Run, Surface, WorkPackage };

export interface MissionSummary {
  slug: string;
  title: string;
  /** Null when `meta.json` cannot be read. */
  topology: Topology | null;
  /** The authority's step and package, and the rule that fired. Null exactly when there is a fault. */
  answer: BoardAnswer | null;
  fault: Fault | null;
  next: Outlook;
  /** Empty when the log cannot be read. */
  lanes: Record<string, LaneOrUnseeded>;
  progress: Progress | null;
}

/** What a reader of the primary checkout's log would have been told. No decision uses it. */
export interface PrimaryReading {
  logFile: string;
  /** Null when that copy cannot be read. */
  answer: BoardAnswer | null;
  lanes: Record<string, LaneOrUnseeded>;
  /** Its step or package is not the real one. */
  differs: boolean;
}

export interface MissionView extends MissionSummary {
  /** The primary checkout's real path. */
  root: string;
  surface: Surface | null;
  /** In dispatch order. Empty when the log cannot be read. */
  packages: WorkPackage[];
  run: Run | null;
  issuedStep: string | null;
  /** Both are blocked answers when there is a fault. */
  query: Envelope;
  /** A dry run of `--result success`. */
  advance: Envelope;
  /** Whether that advance would store a snapshot. */
  advanceWrites: boolean;
  /** Null where the primary log is the surface. */
  primary: PrimaryReading | null;
}

const lanesOf = (packages: WorkPackage[]): Record<string, LaneOrUnseeded> =>
  Object.fromEntries(packages.map(({ id, lane }) => [id, lane]));

function summaryOf(reading: Reading): MissionSummary {
  const { slug, mission, situation, fault, board } = reading;
  return {
    slug,
    title: mission?.title ?? slug,
    topology: mission?.topology ?? null,
    answer: situation ? answerOf(situation.ruling) : null,
    fault,
    next: outlookOf(reading),
    lanes: lanesOf(board?.packages ?? []),
    progress: board ? progressOf(board) : null,
  };
}

function primaryReading({ root, mission, plan, surface }: Reading, real: BoardAnswer | null): PrimaryReading | null {
  if (!mission || !plan || surface?.kind !== "coordination") return null;
  const copy = primarySurface(mission);
  const board = attempt(() => boardOf(plan, readSurface(root, copy)));
  if (board instanceof BoardFault) return { logFile: copy.logFile, answer: null, lanes: {}, differs: true };
  const answer = answerOf(consultBoard(board, null));
  return {
    logFile: copy.logFile,
    answer,
    lanes: lanesOf(board.packages),
    differs: answer.step !== real?.step || answer.wpId !== real.wpId,
  };
}

/** A broken mission carries its fault. Reading is synchronous, so other requests get their turn between missions. */
export async function summarizeMissions(root: string, slugs: string[]): Promise<MissionSummary[]> {
  const summaries: MissionSummary[] = [];
  for (const slug of slugs) {
    summaries.push(summaryOf(takeReading(root, slug, null)));
    await letOthersRun();
  }
  return summaries;
}

/** Every mission, by slug. */
export async function listMissions(folder: string): Promise<MissionSummary[]> {
  const { root } = primaryCheckout(folder);
  return summarizeMissions(root, missionSlugs(root));
}

/** Writes nothing. Throws only for an unknown repository or mission. */
export async function viewMission(folder: string, slug: string): Promise<MissionView> {
  const { root } = primaryCheckout(folder);
  requireMission(root, slug);
  const reading = takeReading(root, slug, null);
  const summary = summaryOf(reading);
  const { envelope, moved } = answerAdvance(reading, "success");
  return {
    ...summary,
    root,
    surface: reading.surface ?? null,
    packages: reading.board?.packages ?? [],
    run: reading.run ?? null,
    issuedStep: reading.run?.issuedStep ?? null,
    query: answerQuery(reading),
    advance: envelope,
    advanceWrites: moved !== null,
    primary: primaryReading(reading, summary.answer),
  };
}
