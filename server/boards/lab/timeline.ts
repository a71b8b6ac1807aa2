import type { LabBoard, LabPackage } from "./lab-board";

/** One thing that happens to a mission. */
export interface Moment {
  says: string;
  /** When, as a real mission's log has it. */
  at?: string;
  /** The packages that appear or change, as they then stand. */
  changed: LabPackage[];
  issuedStep: string | null;
}

/** The board once the moment at `place` has happened. */
export function boardAt(timeline: readonly Moment[], place: number): LabBoard {
  const past = timeline.slice(0, place + 1);
  const packages = new Map(past.flatMap(({ changed }) => changed).map((work) => [work.id, work]));
  return { packages: [...packages.values()], issuedStep: past.at(-1)?.issuedStep ?? null, surface: "materialized" };
}
