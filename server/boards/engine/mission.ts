import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { InputError } from "@/server/platform/errors";
import { attempt, BoardFault } from "./fault";
import { inside, isFolder, namesIn, readJson } from "./files";
import { TOPOLOGIES, type Topology } from "./lanes";

export const MISSIONS_FOLDER = "kitty-specs";

const text = z.optional(z.nullable(z.string()));
const metaSchema = z.object({
  mission_id: text,
  mid8: text,
  friendly_name: text,
  mission_type: text,
  mission_number: z.optional(z.nullable(z.union([z.number(), z.string()]))),
  coordination_branch: text,
  topology: z.optional(z.unknown()),
});
const lanesSchema = z.object({
  lanes: z.optional(z.array(z.object({ lane_id: z.string(), wp_ids: z.array(z.string()) }))),
});

/** What `meta.json` and `lanes.json` in the primary checkout say. */
export interface Mission {
  root: string;
  slug: string;
  /** Absolute. */
  folder: string;
  title: string;
  id: string | null;
  type: string;
  /** Empty until the mission is merged. */
  number: string;
  topology: Topology;
  coordinationBranch: string | null;
  /** The slug, ending in the id's first eight characters. Worktrees are named after it. */
  fullName: string;
  /** Parallel workspaces, which are unrelated to status lanes. */
  workLanes: { lane_id: string; wp_ids: string[] }[];
}

export const isFolderName = (name: string): boolean => /^[^./\\\p{Cc}][^/\\\p{Cc}]*$/u.test(name);

export function missionSlugs(root: string): string[] {
  const names = attempt(() => namesIn(root, MISSIONS_FOLDER));
  if (names instanceof BoardFault) throw new InputError(names.message);
  return names.filter((name) => isFolderName(name) && isFolder(join(root, MISSIONS_FOLDER, name)));
}

export function requireMission(root: string, slug: string): void {
  if (!isFolderName(slug))
    throw new InputError(`"${slug}" is not a mission's slug, which is the name of a folder in ${MISSIONS_FOLDER}/.`);
  if (isFolder(join(root, MISSIONS_FOLDER, slug))) return;
  const slugs = missionSlugs(root);
  const near = slugs.filter((each) => each.toLowerCase().includes(slug.toLowerCase()));
  const offered = (near.length > 0 ? near : slugs).slice(0, 5).join(", ");
  throw new InputError(
    `There is no mission "${slug}" in ${join(root, MISSIONS_FOLDER)}.${offered && ` Try: ${offered}.`}`,
    "NOT_FOUND",
  );
}

export function readMission(root: string, slug: string): Mission {
  const folder = inside(root, MISSIONS_FOLDER, slug);
  const meta = readJson(root, join(folder, "meta.json"), metaSchema, "MISSION_FILE_UNREADABLE") ?? {};
  const read = attempt(() => readJson(root, join(folder, "lanes.json"), lanesSchema, "MISSION_FILE_UNREADABLE"));
  const lanes = read instanceof BoardFault ? null : read;
  const branch = meta.coordination_branch?.trim() || null;
  const derived = branch ? (lanes ? "lanes_with_coord" : "coord") : lanes ? "lanes" : "single_branch";
  const mid8 = meta.mid8 || meta.mission_id?.slice(0, 8);
  const fullName = !mid8 || slug.endsWith(`-${mid8}`) ? slug : `${slug}-${mid8}`;
  if (!isFolderName(fullName)) {
    throw new BoardFault(
      "MISSION_FILE_UNREADABLE",
      `The id in ${MISSIONS_FOLDER}/${slug}/meta.json cannot be part of a folder's name.`,
    );
  }
  return {
    root,
    slug,
    folder,
    title: meta.friendly_name || slug,
    id: meta.mission_id || null,
    type: meta.mission_type || "software-dev",
    number: String(meta.mission_number ?? ""),
    topology: TOPOLOGIES.find((each) => each === meta.topology) ?? derived,
    coordinationBranch: branch,
    fullName,
    workLanes: lanes?.lanes ?? [],
  };
}

export function hasFile({ folder }: Mission, name: string): boolean {
  return existsSync(join(folder, name));
}
