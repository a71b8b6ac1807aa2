import { existsSync, realpathSync } from "node:fs";
import { copyFile, writeFile } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import type { Order } from "@/server/audit/events";
import { InputError } from "@/server/platform/errors";
import { gitBytes, parseBatch } from "@/server/platform/git/git";
import { isInside } from "@/server/platform/paths";
import { withTempFolder } from "@/server/platform/remove-folder";
import { confinedFile } from "@/server/platform/roots";
import { CONFIG_FILE, CORRECTIONS_FILE } from "@/server/projects/config/config";
import { loadProjectToJudge, type LoadedProject } from "@/server/projects/load-project";
import type { Project } from "@/server/projects/project";
import { differenceFrom } from "@/server/workspace/commit-files";

/** Links are followed within the commit. Null where that leads to no file. */
async function fileAt(root: string, commit: string, path: string): Promise<Buffer | null> {
  const answer = await gitBytes(root, ["cat-file", "--batch", "--follow-symlinks"], { input: `${commit}:${path}\n` });
  return parseBatch(answer)[0] ?? null;
}

/** The project, governed as the base commit has it. With no base, as the checkout has it. */
export async function loadProjectAt(
  project: Project,
  actor: string,
  { base, gate }: Pick<Order, "base" | "gate" | "start">,
): Promise<LoadedProject> {
  if (!base) return loadProjectToJudge(project, actor);
  const { repository: root } = project;
  const differs = await differenceFrom(root, base.commit);
  return withTempFolder("onus-base-", async (folder) => {
    const take = async (path: string, name: string): Promise<boolean> => {
      const place = resolve(project.folder, path);
      const inner = relative(root, place);
      // What the checkout leaves alone is read from the disk: it may be ignored, in a submodule, or in Git LFS.
      if (!differs(inner) && existsSync(place) && realpathSync(place) === place) {
        await copyFile(place, join(folder, name));
        return true;
      }
      const bytes = await fileAt(root, base.commit, inner);
      if (bytes) await writeFile(join(folder, name), bytes);
      return bytes !== null;
    };
    const locate = async (path: string): Promise<string> => {
      if (!isInside(root, resolve(project.folder, path))) return confinedFile(project.folder, path);
      if (await take(path, "standard")) return join(folder, "standard");
      throw new InputError(`${CONFIG_FILE} binds the standard ${path}, which is not there.`);
    };

    if (!(await take(CONFIG_FILE, CONFIG_FILE))) {
      if (!gate) throw new InputError(`there is no ${CONFIG_FILE}. Verify without --base until one has been merged.`);
      // The pull request that brings the first one makes nothing worse.
      await writeFile(join(folder, CONFIG_FILE), "{}");
    }
    await take(CORRECTIONS_FILE, CORRECTIONS_FILE);
    return loadProjectToJudge(project, actor, { folder, locate, commit: base.commit });
  }).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`At the base ${base.ref}: ${error.message}`, error.code) : error;
  });
}
