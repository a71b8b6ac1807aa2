import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { mkdir, readdir, readlink, symlink } from "node:fs/promises";
import { basename, dirname, join, normalize, relative, resolve } from "node:path";
import { fieldsOf, git } from "@/server/platform/git/git";
import { isInside } from "@/server/platform/paths";
import { Subfolder } from "./subfolder";

const INSTALL_FOLDERS = new Set(["node_modules", ".venv", "venv", "vendor"]);
/** What tools write into a `node_modules`, beside the packages. */
export const PACKAGE_CACHE = /^\.(cache|vite|vitest|tmp)/;

/** What git ignores in a checkout. A folder stands for all that it holds. */
export async function ignoredPaths(root: string): Promise<string[]> {
  const listed = await git(root, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  return fieldsOf(listed).map((path) => path.replace(/\/$/, ""));
}

/** Git-ignored folders that the project's commands need and that no build of the copy would make. */
export async function findDependencies(
  projectRoot: string,
  declared: readonly string[],
  subfolder: Subfolder = new Subfolder(),
): Promise<string[]> {
  const ignored = await ignoredPaths(projectRoot);
  // A virtual environment ignores itself from within, so git lists it beside its own contents.
  const installed = ignored.filter((path) => INSTALL_FOLDERS.has(basename(path)));
  const wanted = declared
    .map((path) => normalize(subfolder.inRepository(path)).replace(/\/$/, ""))
    .filter((path) => ignored.some((each) => isInside(each, path)) && existsSync(join(projectRoot, path)));
  const all = [...new Set([...installed, ...wanted])];
  return all.filter((path) => !all.some((other) => other !== path && isInside(other, path)));
}

/** Whether the folder for `path` is in the copy. A change can turn that folder into a link to anywhere. */
export function hasPlaceIn(copyRoot: string, path: string): boolean {
  const folder = dirname(join(copyRoot, path));
  return existsSync(folder) && isInside(realpathSync(copyRoot), realpathSync(folder)) && statSync(folder).isDirectory();
}

interface LinkPlan {
  projectRoot: string;
  copyRoot: string;
  /** Where the copy's links find the project's own folders. */
  lentRoot: string;
}

/**
 * A real folder of links, since tools write their caches into `node_modules`. A workspace package is
 * linked to the copy: to follow the project's link would test the unchanged source.
 */
async function linkPackages(plan: LinkPlan, path: string): Promise<void> {
  await mkdir(join(plan.copyRoot, path), { recursive: true });
  for (const entry of await readdir(join(plan.projectRoot, path), { withFileTypes: true })) {
    const inner = join(path, entry.name);
    if (entry.isDirectory() && (entry.name.startsWith("@") || entry.name === ".bin")) {
      await linkPackages(plan, inner);
    } else if (entry.isSymbolicLink()) {
      const target = resolve(plan.projectRoot, path, await readlink(join(plan.projectRoot, inner)));
      const inProject = isInside(plan.projectRoot, target);
      await symlink(
        inProject ? relative(join(plan.projectRoot, path), target) || "." : target,
        join(plan.copyRoot, inner),
      );
    } else if (!PACKAGE_CACHE.test(entry.name)) {
      await symlink(join(plan.lentRoot, inner), join(plan.copyRoot, inner));
    }
  }
}

export async function linkDependencies(plan: LinkPlan, paths: readonly string[]): Promise<void> {
  for (const path of paths) {
    const place = join(plan.copyRoot, path);
    if (!hasPlaceIn(plan.copyRoot, path) || lstatSync(place, { throwIfNoEntry: false })) continue;
    if (basename(path) === "node_modules") await linkPackages(plan, path);
    else await symlink(join(plan.lentRoot, path), place);
  }
}
