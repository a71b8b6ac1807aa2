import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { groupBy } from "@/server/platform/collections";
import { MISSIONS_FOLDER, readMission } from "../engine/mission";
import type { MissionView } from "../engine/missions";
import { readPlan } from "../engine/package-files";
import { LOG_NAME } from "../engine/surface";

/** One of a repository's working folders, as found on disk. */
export interface LabCheckout {
  kind: "primary" | "coordination" | "lane";
  /** Relative to the repository. */
  path: string;
  /** A coordination worktree is listed even when it is missing. */
  exists: boolean;
  /** Its copy of the status log. */
  log: "counts" | "ignored" | "none";
  /** The packages whose code is written here. */
  packages: string[];
}

export function checkoutsOf({ root, slug, surface }: MissionView): LabCheckout[] {
  // The view has no packages where the log cannot be read, and their worktrees are there all the same.
  const { files } = readPlan(readMission(root, slug));
  const workIn = groupBy(files, ({ worktree }) => (worktree ? relative(root, worktree) : "."));
  const checkout = (kind: LabCheckout["kind"], path: string): LabCheckout => {
    const logFile = join(path, MISSIONS_FOLDER, slug, LOG_NAME);
    return {
      kind,
      path,
      exists: existsSync(join(root, path)),
      log: !existsSync(join(root, logFile)) ? "none" : logFile === surface?.logFile ? "counts" : "ignored",
      packages: workIn.get(path)?.map(({ id }) => id) ?? [],
    };
  };
  return [
    checkout("primary", "."),
    ...(surface?.worktree ? [checkout("coordination", surface.worktree)] : []),
    ...[...workIn.keys()].filter((path) => path !== ".").map((path) => checkout("lane", path)),
  ];
}
