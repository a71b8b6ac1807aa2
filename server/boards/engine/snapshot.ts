import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import * as z from "zod/mini";
import type { RunState } from "./decide";
import { inside, isFolder, readJson } from "./files";
import { isFolderName, type Mission } from "./mission";

export const RUNTIME_FOLDER = ".kittify/runtime";
export const RUN_INDEX = `${RUNTIME_FOLDER}/feature-runs.json`;

const text = z.optional(z.nullable(z.string()));
const entrySchema = z.object({ run_id: z.string(), run_dir: z.string(), mission_id: text });
const stateSchema = z.object({
  run_id: text,
  issued_step_id: z.nullable(z.string()),
  completed_steps: z.optional(z.array(z.string())),
  blocked_reason: text,
});

export interface Run extends RunState {
  id: string | null;
  source: "spec-kitty" | "onus";
  /** The snapshot that was read, relative to the repository. */
  file: string;
}

export const ownSnapshot = (slug: string): string => `${RUNTIME_FOLDER}/onus/${slug}.json`;

/** Where Spec Kitty keeps the mission's snapshot, if it has started a run. */
function specKittySnapshot({ root, id, slug }: Mission): string | null {
  const index = readJson(root, RUN_INDEX, z.record(z.string(), z.unknown()), "RUN_SNAPSHOT_UNREADABLE") ?? {};
  const key = [id, `legacy-${slug}`, slug].find((each) => each !== null && Object.hasOwn(index, each));
  if (!key) return null;
  // Only this mission's entry is checked, so that another's cannot block it.
  const entry = readJson(root, RUN_INDEX, z.object({ [key]: entrySchema }), "RUN_SNAPSHOT_UNREADABLE")?.[key];
  if (!entry || (id && entry.mission_id && entry.mission_id !== id)) return null;
  // An absolute `run_dir` names the old place of a repository that has been moved or copied.
  const usual = join(root, RUNTIME_FOLDER, "runs", entry.run_id);
  const moved =
    !resolve(root, entry.run_dir).startsWith(`${root}/`) &&
    entry.run_dir.startsWith("/") &&
    isFolderName(entry.run_id) &&
    isFolder(usual);
  return relative(root, inside(root, moved ? usual : entry.run_dir, "state.json"));
}

export function readRun(mission: Mission): Run | null {
  const from = (source: Run["source"], file: string | null): Run | null => {
    const state = file && readJson(mission.root, file, stateSchema, "RUN_SNAPSHOT_UNREADABLE");
    if (!state) return null;
    const { run_id, issued_step_id, completed_steps = [], blocked_reason } = state;
    return {
      id: run_id ?? null,
      source,
      file,
      issuedStep: issued_step_id,
      completedSteps: completed_steps,
      blockedReason: blocked_reason ?? null,
    };
  };
  return from("onus", ownSnapshot(mission.slug)) ?? from("spec-kitty", specKittySnapshot(mission));
}

/** Spec Kitty's own snapshot is never written. */
export async function writeRun(root: string, slug: string, id: string, run: RunState): Promise<void> {
  const file = inside(root, ownSnapshot(slug));
  const { default: writeFileAtomic } = await import("write-file-atomic");
  if (await mkdir(dirname(file), { recursive: true })) await writeFile(join(dirname(file), ".gitignore"), "*\n");
  const state = {
    run_id: id,
    mission_slug: slug,
    issued_step_id: run.issuedStep,
    completed_steps: run.completedSteps,
    blocked_reason: run.blockedReason,
  };
  await writeFileAtomic(file, `${JSON.stringify(state, null, 2)}\n`);
}
