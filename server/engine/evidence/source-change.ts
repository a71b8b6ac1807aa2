import { LINK_MODE, SUBMODULE_MODE, type FileChange } from "@/server/platform/git/file-change";
import type { TreeStore } from "@/server/workspace/tree-store";
import type { SourceTree } from "./predicates/source/scope";

/** One process reads them all. Each comes after a line that ends in its size. */
async function readBlobs(store: TreeStore, blobs: readonly string[]): Promise<Uint8Array[]> {
  const output = await store.bytes(["cat-file", "--batch=%(objectsize)"], `${blobs.join("\n")}\n`);
  let end = -1;
  return blobs.map((blob) => {
    const start = output.indexOf("\n", end + 1) + 1;
    const size = Number(output.toString("latin1", end + 1, start));
    if (Number.isNaN(size)) throw new Error(`The earlier source lacks the blob ${blob}.`);
    end = start + size;
    return output.subarray(start, end);
  });
}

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
    readEarlier: (paths) =>
      readBlobs(
        store,
        paths.flatMap((path) => earlier.get(path) ?? []),
      ),
  };
}
