import { CORE_SCHEMA, load } from "js-yaml";
import * as z from "zod/mini";
import { orElse } from "@/server/platform/errors";
import { askGit } from "./checkout";
import { readText } from "./files";

// What Spec Kitty's own settings in `.kittify/` mean for a move.

const metadataSchema = z.object({ spec_kitty: z.object({ version: z.string() }) });
const autoCommit = { auto_commit: z.nullish(z.boolean()) };
const configSchema = z.object({
  ...autoCommit,
  agents: z.nullish(z.object(autoCommit)),
  protection: z.nullish(z.object({ protected_branches: z.nullish(z.array(z.string())) })),
});

/** Undefined where the file is absent or unreadable. Neither stops a move. */
function readSettings<T>(root: string, name: string, schema: z.ZodMiniType<T>): T | undefined {
  const read = (): unknown =>
    load(readText(root, `.kittify/${name}.yaml`, "MISSION_FILE_UNREADABLE") ?? "", { schema: CORE_SCHEMA });
  return schema.safeParse(orElse(read, null)).data;
}

/** By the version that set the project up, or last upgraded it. */
export function isSinceVersion4(root: string): boolean {
  return Number.parseInt(readSettings(root, "metadata", metadataSchema)?.spec_kitty.version ?? "") >= 4;
}

/** Whether Spec Kitty would commit a move in the primary checkout. It then refuses to go on past one that is not committed. */
export function commitsInPrimary(root: string): boolean {
  const config = readSettings(root, "config", configSchema);
  if (!config || (config.agents?.auto_commit ?? config.auto_commit) === false) return false;
  const branchAt = (ref: string): string =>
    askGit(root, "symbolic-ref", "--quiet", ref)
      .stdout.trim()
      .replace(/^refs\/(heads|remotes\/origin)\//, "");
  const guarded = config.protection?.protected_branches ?? ["main", "master", branchAt("refs/remotes/origin/HEAD")];
  const branch = branchAt("HEAD");
  return branch !== "" && !guarded.includes(branch);
}
