import { fieldsOf } from "@/server/platform/git/git";
import type { TreeStore } from "@/server/workspace/tree-store";

export interface TreeFile {
  path: string;
  mode: string;
  blob: string;
  size: number;
}

export async function filesOf(store: TreeStore, tree: string): Promise<TreeFile[]> {
  return fieldsOf(await store.run(["ls-tree", "-z", "-r", "--long", tree])).map((row) => {
    const [mode = "", , blob = "", size = ""] = row.split(/\s+/, 4);
    return { path: row.slice(row.indexOf("\t") + 1), mode, blob, size: Number(size) };
  });
}

/** Neither a link nor a submodule. */
export function isRegular({ mode }: TreeFile): boolean {
  return mode.startsWith("100");
}
