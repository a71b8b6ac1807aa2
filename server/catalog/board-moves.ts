import { newProject } from "./project";
import type { BoardMove } from "@/server/audit/board-events";
import { SITE_CHAIN } from "@/server/audit/chain";
import { appendEvents } from "@/server/audit/trail";
import { primaryCheckout } from "@/server/board/checkout";
import { movePackage, type Move, type Transition } from "@/server/board/move";
import { repairBoard, type Repair, type RepairOptions } from "@/server/board/repair";
import { transact } from "@/server/db/client";
import { assertWritable } from "@/server/workspace/remote";
import { registerProject } from "./projects";

// The status log is a board's record, and has its own lock. The trail follows it, once the rows are written.

export function movesOf(rows: readonly Transition[]): BoardMove[] {
  return rows.map((row) => ({
    eventId: row.event_id,
    wp: row.wp_id,
    before: row.from_lane,
    after: row.to_lane,
    forced: row.force,
    reason: row.reason ?? null,
  }));
}

export async function moveOnBoard(move: Move): Promise<Transition[]> {
  assertWritable(move.root);
  const project = await registerProject(newProject(primaryCheckout(move.root).root), move.actor);
  const rows = await movePackage(move);
  await transact((transaction) =>
    appendEvents(transaction, SITE_CHAIN, move.actor, [
      { kind: "board.moved", project, mission: move.slug, moves: movesOf(rows) },
    ]),
  );
  return rows;
}

export interface RepairOrder extends RepairOptions {
  root: string;
  slug?: string;
  actor: string;
}

export async function repairOnBoard({ root, slug, actor, ...options }: RepairOrder): Promise<Repair[]> {
  assertWritable(root);
  const repairs = await repairBoard(root, slug, options);
  const made = repairs.filter(({ outcome }) => outcome === "repaired");
  if (made.length === 0) return repairs;
  const project = await registerProject(newProject(primaryCheckout(root).root), actor);
  const events = made.map(({ slug: mission, message }) => ({
    kind: "board.repaired" as const,
    project,
    mission,
    message,
  }));
  await transact((transaction) => appendEvents(transaction, SITE_CHAIN, actor, events));
  return repairs;
}
