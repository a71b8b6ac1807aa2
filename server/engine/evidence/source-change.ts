import { LINK_MODE, SUBMODULE_MODE, type FileChange } from "@/server/platform/git/file-change";
import type { TreeStore } from "@/server/workspace/tree-store";
import type { SourceTree } from "./predicates/source/scope";

/** A change, as predicates see it. */
export function sourceChange(store: TreeStore, changes: readonly FileChange[]): SourceTree["change"] {
  const earlier = new Map(
    changes.flatMap(({ path, before }) =>
      before && before.mode !== LINK_MODE && before.mode !== SUBMODULE_MODE ? [[path, before.blob]] : [],
    ),
  );
  return {
    added: changes.map(({ path }) => path).filter((path) => !earlier.has(path)),
    altered: [...earlier.keys()],
    async readEarlier(paths) {
      const ids = paths.flatMap((path) => earlier.get(path) ?? []);
      const blobs = await store.blobs(ids);
      return ids.flatMap((id) => blobs.get(id) ?? []);
    },
  };
}
