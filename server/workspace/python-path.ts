import { readdir, readFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { isInside } from "@/server/platform/paths";

async function namesIn(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(() => [])).map((name) => join(folder, name));
}

/** The import roots that one of pip's editable-install files names. */
async function rootsNamedBy(file: string): Promise<string[]> {
  if (file.endsWith(".pth"))
    return (await readFile(file, "utf8")).split(/\r?\n/).filter((line) => line.startsWith("/"));
  if (!/__editable__.*_finder\.py$/.test(file)) return [];
  const mapping = /^MAPPING.*/m.exec(await readFile(file, "utf8"))?.[0] ?? "";
  return [...mapping.matchAll(/'(\/[^']+)'/g)].map(([, path = ""]) => dirname(path));
}

/**
 * `pip install -e .` makes a virtual environment import the user's checkout, so a test would pass on the
 * unchanged source. These are the same import roots in the copy, to be searched first.
 */
export async function editablePythonPath(
  projectRoot: string,
  copyRoot: string,
  dependencies: readonly string[],
): Promise<string[]> {
  const roots = new Set<string>();
  for (const environment of dependencies) {
    for (const version of await namesIn(join(projectRoot, environment, "lib"))) {
      for (const file of await namesIn(join(version, "site-packages"))) {
        for (const root of await rootsNamedBy(file)) if (isInside(projectRoot, root)) roots.add(root);
      }
    }
  }
  return [...roots].map((root) => join(copyRoot, relative(projectRoot, root)));
}
