import { isDeepStrictEqual } from "node:util";
import type { FileChange, FileVersion } from "@/server/platform/git/file-change";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { ProjectConfig } from "../config/config";
import { isRule } from "./annotation";
import { MAX_ANNOTATED_BYTES } from "./read-annotations";
import { annotationsInFile, readingsOf } from "./read-file";

/** The files in which a change edits an annotation that is a rule, by their paths in the repository. */
export async function filesWithEditedRules(
  { store, subfolder }: Pick<PrivateCopy, "store" | "subfolder">,
  changes: readonly FileChange[],
  config: ProjectConfig,
): Promise<string[]> {
  const readingOf = readingsOf(config);
  const blobOf = (version: FileVersion | null): string[] => (version?.mode.startsWith("100") ? [version.blob] : []);
  const read = subfolder.own(changes).flatMap((change) => {
    const how = readingOf(change.path);
    return how ? { ...change, how } : [];
  });
  if (read.length === 0) return [];
  const blobs = await store.blobs(read.flatMap(({ before, after }) => [before, after].flatMap(blobOf)));
  const edited: string[] = [];
  for (const { path, before, after, how } of read) {
    const rulesIn = async (version: FileVersion | null): Promise<unknown[]> => {
      const bytes = blobs.get(blobOf(version)[0] ?? "");
      const found = bytes && bytes.length <= MAX_ANNOTATED_BYTES ? await annotationsInFile(path, bytes, how) : [];
      return found.filter(isRule).map((each) => ({ ...each, line: 0 }));
    };
    if (!isDeepStrictEqual(await rulesIn(before), await rulesIn(after))) edited.push(subfolder.inRepository(path));
  }
  return edited;
}
