import { MEGABYTE } from "@/server/platform/read-file";
import { languagesOf } from "../predicates/languages/registry";
import { hollow, pinnedNamesIn, type Hollowing } from "./hollow/hollow";
import type { Setting } from "./setting";
import { operandsOf } from "./test-code";
import { isRegular, type TreeFile } from "./tree-files";
import type { Alterations } from "./trial-copies";

const FILES_AT_ONCE = 200;
/** Emptied, these would break the tools, or nothing. */
const NO_DATA =
  /(^|\/)(\.|(gradle|cmake)\/|(LICEN[CS]E|COPYING|NOTICE|README|VERSION|requirements)[^/]*$)|[.-]lock(\.\w+)?$|\.(md|rst|adoc|sum|jar|in|ld|mk|typed)$/i;

async function* contentsOf(
  { snapshot, signal }: Setting,
  files: readonly TreeFile[],
): AsyncGenerator<[string, Buffer]> {
  for (let start = 0; start < files.length; start += FILES_AT_ONCE) {
    signal.throwIfAborted();
    const batch = files.slice(start, start + FILES_AT_ONCE);
    const blobs = await snapshot.store.blobs(batch.map(({ blob }) => blob));
    for (const { path, blob } of batch) yield [path, blobs.get(blob) ?? Buffer.alloc(0)];
  }
}

/** The files of the source that a hollowing alters. */
export async function hollowSource(setting: Setting, hollowing: Hollowing): Promise<Alterations> {
  const { files, isTestCode, config } = setting;
  const source = files.filter(
    (file) => isRegular(file) && file.size > 0 && !file.path.startsWith("../") && !isTestCode(file.path),
  );
  const isKnown = ({ path }: TreeFile): boolean => languagesOf(path).length > 0;
  const code = source.filter((file) => isKnown(file) && file.size <= MEGABYTE);
  const altered = new Map<string, Buffer>();
  const pinned = new Set<string>();
  if (hollowing === "DATA") {
    const isOperand = operandsOf(config);
    for await (const [path, content] of contentsOf(setting, code))
      for (const name of await pinnedNamesIn(path, content)) pinned.add(name);
    for (const { path } of source.filter((file) => !isKnown(file)))
      if (!NO_DATA.test(path) && !isOperand(path)) altered.set(path, Buffer.alloc(0));
  }
  for await (const [path, content] of contentsOf(setting, code)) {
    const hollowed = await hollow(path, content, hollowing, pinned);
    if (hollowed) altered.set(path, hollowed);
  }
  return altered;
}
