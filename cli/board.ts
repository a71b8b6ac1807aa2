import { z } from "zod";
import { LANES, type Lane } from "@/server/boards/engine/lanes";
import { boardStatus, type MissionStatus } from "@/server/boards/engine/status";
import { InputError } from "@/server/platform/errors";
import { print } from "./output";

// Move and repair load the audit trail when called, since it brings the database client and status needs none.

const boardOptions = z.object({ repo: z.string(), mission: z.string().optional(), json: z.boolean().optional() });
const NO_MISSIONS = "There are no missions in kitty-specs/.";

function describe({ slug, topology, step, wp_id, reason, onus_command, packages = [] }: MissionStatus): string {
  const heading = `${slug} (${topology ?? "unknown topology"}): ${step ?? "planning"}${wp_id ? ` ${wp_id}` : ""}`;
  const rows = packages.map(({ id, lane, title, holder, waitingFor }) => {
    const notes = [holder && `held by ${holder}`, waitingFor.length > 0 && `waits for ${waitingFor.join(", ")}`].filter(
      Boolean,
    );
    return `${id}  ${(lane === "genesis" ? "unseeded" : lane).padEnd(11)}  ${title}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`;
  });
  const remedy = onus_command && !onus_command.startsWith("onus board status") ? [`Run: ${onus_command}`] : [];
  return [heading, reason, ...remedy, ...rows].join("\n  ");
}

export async function statusCommand(given: unknown): Promise<void> {
  const { repo, mission, json } = boardOptions.parse(given);
  const statuses = await boardStatus(repo, mission);
  print({ json }, statuses, () => statuses.map(describe).join("\n") || NO_MISSIONS);
}

function laneNamed(typed: string): Lane {
  const name = typed
    .trim()
    .toLowerCase()
    .replace(/[ -]/g, "_")
    .replace(/^doing$/, "in_progress")
    .replace(/^cancelled$/, "canceled");
  const lane = LANES.find((each) => each === name);
  if (!lane) throw new InputError(`"${typed}" is not a lane. The lanes are ${LANES.join(", ")}.`);
  return lane;
}

const moveOptions = boardOptions.extend({
  mission: z.string(),
  agent: z.string().optional(),
  reason: z.string().optional(),
  reviewRef: z.string().optional(),
  force: z.boolean().optional(),
});

export async function moveCommand(wp: string, lane: string, given: unknown): Promise<void> {
  const { repo, mission, agent, json, ...rest } = moveOptions.parse(given);
  const { localActor } = await import("@/server/audit/trail");
  const { moveOnBoard } = await import("@/server/boards/moves");
  const rows = await moveOnBoard({
    root: repo,
    slug: mission,
    wp,
    to: laneNamed(lane),
    actor: agent ?? localActor(),
    ...rest,
  });
  print({ json }, rows, () => rows.map((row) => `${row.wp_id}: ${row.from_lane} → ${row.to_lane}`).join("\n"));
}

export async function repairCommand(given: unknown): Promise<void> {
  const { repo, mission, fromPrimary, json } = boardOptions
    .extend({ fromPrimary: z.boolean().optional() })
    .parse(given);
  if (fromPrimary && mission === undefined) throw new InputError("--from-primary needs --mission.");
  const { localActor } = await import("@/server/audit/trail");
  const { repairOnBoard } = await import("@/server/boards/moves");
  const repairs = await repairOnBoard({ root: repo, slug: mission, fromPrimary, actor: localActor() });
  print({ json }, repairs, () => repairs.map(({ slug, message }) => `${slug}: ${message}`).join("\n") || NO_MISSIONS);
  if (repairs.some(({ outcome }) => outcome === "needs_attention")) process.exitCode = 1;
}
