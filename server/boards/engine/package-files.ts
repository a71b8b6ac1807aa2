import { join, relative } from "node:path";
import { CORE_SCHEMA, load } from "js-yaml";
import * as z from "zod/mini";
import { messageOf } from "@/server/platform/errors";
import type { PackageFile, Plan } from "./board";
import { BoardFault } from "./fault";
import { inside, isFolder, namesIn, readText } from "./files";
import { hasFile, isFolderName, type Mission } from "./mission";

const frontmatterSchema = z.object({
  work_package_id: z.optional(z.nullable(z.string())),
  title: z.optional(z.nullable(z.union([z.string(), z.number()]))),
  dependencies: z.optional(z.nullable(z.union([z.array(z.string()), z.string()]))),
});

function laneWorktree({ root, slug, fullName, workLanes }: Mission, id: string): string | null {
  const lane = workLanes.find(({ wp_ids }) => wp_ids.includes(id));
  if (!lane) return null;
  const names = [fullName, slug].map((name) => `${name}-${lane.lane_id}`).filter(isFolderName);
  return names.map((name) => inside(root, ".worktrees", name)).find(isFolder) ?? null;
}

function readPackageFile(mission: Mission, id: string, file: string): PackageFile {
  const refuse = (problem: string): never => {
    throw new BoardFault("MISSION_FILE_UNREADABLE", `${relative(mission.root, file)} ${problem}.`);
  };
  const text = (readText(mission.root, file, "MISSION_FILE_UNREADABLE") ?? "").trimStart().replace(/\r\n?/g, "\n");
  const yaml = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/.exec(text.replace(/[\u2028\u2029]/g, " "))?.[1];
  // Taking such a file to have no dependencies could dispatch it too early.
  if (yaml === undefined) return refuse("has no frontmatter between two --- lines");
  let value: unknown;
  try {
    value = load(yaml, { schema: CORE_SCHEMA });
  } catch (error) {
    refuse(`has invalid frontmatter: ${messageOf(error).split("\n")[0]}`);
  }
  const parsed = frontmatterSchema.safeParse(value ?? {});
  if (!parsed.success) return refuse(`has invalid ${parsed.error.issues[0]?.path.join(".") || "frontmatter"}`);
  const { work_package_id, title, dependencies } = parsed.data;
  if (work_package_id && work_package_id.trim().toUpperCase() !== id)
    refuse(`has the work_package_id ${work_package_id}, but its name says ${id}`);
  const named = [dependencies ?? []].flat().flatMap((entry) => entry.toUpperCase().match(/[^\s,;[\]"']+/g) ?? []);
  return {
    id,
    title: String(title ?? id),
    dependencies: [...new Set(named)],
    file,
    worktree: laneWorktree(mission, id),
  };
}

export function readPlan(mission: Mission): Plan {
  const folder = join(mission.folder, "tasks");
  const files: PackageFile[] = [];
  for (const name of namesIn(mission.root, folder)) {
    const id = /^(WP\d+).*\.md$/.exec(name)?.[1];
    if (!id) continue;
    const twin = files.find((file) => file.id === id);
    if (twin)
      throw new BoardFault(
        "MISSION_FILE_UNREADABLE",
        `${relative(mission.root, twin.file)} and ${name} are both ${id}.`,
      );
    files.push(readPackageFile(mission, id, join(folder, name)));
  }
  return { files, hasTaskList: hasFile(mission, "tasks.md") };
}
