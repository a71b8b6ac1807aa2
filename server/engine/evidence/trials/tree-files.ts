import { fieldsOf } from "@/server/platform/git/git";
import type { SourceSnapshot } from "@/server/workspace/source-snapshot";

export interface TreeFile {
  path: string;
  mode: string;
  blob: string;
  size: number;
}

/** The whole repository's, by their paths from the project. */
export async function filesOf({ store, subfolder }: SourceSnapshot, tree: string): Promise<TreeFile[]> {
  return fieldsOf(await store.run(["ls-tree", "-z", "-r", "--long", tree])).map((row) => {
    const [mode = "", , blob = "", size = ""] = row.split(/\s+/, 4);
    return { path: subfolder.inProject(row.slice(row.indexOf("\t") + 1)), mode, blob, size: Number(size) };
  });
}

/** Neither a link nor a submodule. */
export function isRegular({ mode }: TreeFile): boolean {
  return mode.startsWith("100");
}
