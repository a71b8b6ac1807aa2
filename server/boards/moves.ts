import { appendToSite } from "@/server/audit/trail";
import { transact } from "@/server/platform/db/client";
import { assertWritable } from "@/server/platform/git/remote";
import { newProject } from "@/server/projects/project";
import { registerProject } from "@/server/projects/projects";
import { primaryCheckout } from "./engine/checkout";
import { movePackage, type Move, type Transition } from "./engine/move";
import { repairBoard, type Repair, type RepairOptions } from "./engine/repair";
import type { BoardMove } from "./events";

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
    appendToSite(transaction, move.actor, { kind: "board.moved", project, mission: move.slug, moves: movesOf(rows) }),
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
  await transact((transaction) => appendToSite(transaction, actor, ...events));
  return repairs;
}
