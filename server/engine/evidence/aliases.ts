import { readlink } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { isInside } from "@/server/platform/paths";

/** Links that lead round in a circle give a file names without end. */
const MAX_NAMES = 256;

/** Gives every name by which the tree's links reach a path. Editing a link's target edits the link's content. */
export async function readAliases(root: string, links: readonly string[]): Promise<(path: string) => string[]> {
  const routes = await Promise.all(
    links.map(async (link) => {
      const target = resolve(root, dirname(link), await readlink(join(root, link)));
      return { link, target: relative(root, target) };
    }),
  );
  // A link to a folder above itself is a way back to the source, and not a file of the check's.
  const onward = routes.filter(({ link, target }) => !isInside(target || ".", link));
  return (path) => {
    const names = new Set([path]);
    for (const name of names) {
      if (names.size > MAX_NAMES) break;
      for (const { link, target } of onward) {
        if (name === target || target.startsWith(`${name}/`)) names.add(link);
        else if (name.startsWith(`${target}/`)) names.add(link + name.slice(target.length));
      }
    }
    return [...names];
  };
}
