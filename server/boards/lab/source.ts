import { digestOf } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { viewMission, type BoardAnswer } from "../engine/missions";
import { labBoardSchema, labPackage, MAX_PACKAGES, type LabBoard } from "./lab-board";
import { PRESETS, type PresetId } from "./presets";
import { labFolder } from "./store";

/** Where a lab's board comes from. Each source has a lab of its own. */
export type LabSource = { preset: PresetId } | { root: string; slug: string };

export type SourceReading = { title: string; answer: BoardAnswer | null } & (
  { board: LabBoard; fault: null } | { board: null; fault: string }
);

export function folderOf(source: LabSource): string {
  return labFolder("preset" in source ? source.preset : `mission-${digestOf(source).slice(0, 10)}`);
}

export async function readSource(source: LabSource): Promise<SourceReading> {
  if ("preset" in source) {
    const { name, board } = PRESETS[source.preset];
    return { title: name, answer: null, board, fault: null };
  }
  const { title, answer, fault, packages, issuedStep } = await viewMission(source.root, source.slug);
  const without = (reason: string): SourceReading => ({ title, answer, board: null, fault: reason });
  if (fault) return without(fault.message);
  if (packages.length === 0) return without(`${source.slug} has no work packages to lay out.`);
  if (packages.length > MAX_PACKAGES)
    throw new InputError(
      `${source.slug} has ${packages.length} work packages. The lab lays out at most ${MAX_PACKAGES}.`,
    );
  const board = labBoardSchema.safeParse({ packages: packages.map(labPackage), issuedStep, surface: "materialized" });
  if (board.success) return { title, answer, board: board.data, fault: null };
  return without(`${source.slug} cannot be laid out: ${board.error.issues[0]?.path.join(".")} is too long.`);
}
