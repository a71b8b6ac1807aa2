import { rm } from "node:fs/promises";
import type { Ledger } from "./ledger";

/**
 * A source is mostly its last commit, which can be checked out while the source is still being hashed. That decides
 * nothing: where it fails or differs from the source, the copy is reset to the source. Returns the tree that the copy
 * holds, if it holds one.
 */
export async function checkOutLastCommit(emptyCopy: Ledger): Promise<string | null> {
  const { committed } = emptyCopy.layout;
  if (committed === null) return null;
  try {
    await emptyCopy.run(["read-tree", "--reset", "-u", committed]);
    return committed;
  } catch {
    await rm(emptyCopy.indexFile, { force: true });
    await emptyCopy.run(["clean", "-ffdxq"]);
    return null;
  }
}
