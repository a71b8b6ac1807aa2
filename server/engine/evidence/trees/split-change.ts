import picomatch from "picomatch";
import type { FileChange, FileVersion } from "@/server/platform/git/file-change";
import { governingFilesOf, type Governed } from "@/server/projects/config/governing-files";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import { MANIFESTS } from "../check-inputs";
import { plainTestsAmong } from "./plain-tests";

export const HOLDS_CODE = /\.(py|[cm]?[jt]sx?|c|cc|cpp|cxx|rs|java)$/;

/** The part of a change that would grade it. Each entry leads from the final tree back to the old file or its old tests. */
export interface Reversals {
  tests: FileChange[];
  manifests: FileChange[];
  /** `onus.json`, the corrections and the standards. */
  rules: FileChange[];
  /** Source files that the change deletes together with their tests, which so cannot be put back. */
  lostTests: string[];
}

const reversed = ({ path, before, after }: FileChange): FileChange => ({ path, before: after, after: before });
const isFile = (version: FileVersion | null): boolean => version === null || version.mode.startsWith("100");

async function inlineReversals(
  { store }: PrivateCopy,
  changes: readonly FileChange[],
): Promise<Pick<Reversals, "tests" | "lostTests">> {
  const found: Pick<Reversals, "tests" | "lostTests"> = { tests: [], lostTests: [] };
  const code = changes.filter(({ path, before, after }) => HOLDS_CODE.test(path) && isFile(before) && isFile(after));
  if (code.length === 0) return found;
  const { holdsTests, INLINE_TEST, withOldTests } = await import("./inline-tests");
  const blobs = await store.blobs(code.flatMap(({ before, after }) => [before?.blob ?? [], after?.blob ?? []].flat()));
  const contentOf = (version: FileVersion | null): Buffer => blobs.get(version?.blob ?? "") ?? Buffer.alloc(0);
  for (const { path, before, after } of code) {
    const [old, now] = [contentOf(before), contentOf(after)];
    if (![old, now].some((content) => INLINE_TEST.test(content.toString("latin1")))) continue;
    if (!after) {
      if (await holdsTests(path, old)) found.lostTests.push(path);
      continue;
    }
    const spliced = await withOldTests(path, old, now);
    if (spliced)
      found.tests.push({
        path,
        before: after,
        after: { ...after, blob: await store.run(["hash-object", "-w", "--stdin"], spliced) },
      });
  }
  return found;
}

/** `copy` holds `tree`, to which `changes` lead. */
export async function splitChange(
  copy: PrivateCopy,
  tree: string,
  changes: readonly FileChange[],
  project: Governed,
): Promise<Reversals> {
  if (changes.length === 0) return { tests: [], manifests: [], rules: [], lostTests: [] };
  const isGoverning = governingFilesOf(project);
  const isRule = (path: string): boolean => isGoverning(copy.subfolder.inProject(path));
  const isManifest = picomatch(MANIFESTS, { dot: true });
  const others = changes.filter(({ path }) => !isRule(path));
  const plain = await plainTestsAmong(
    others.map(({ path }) => path),
    copy,
    tree,
    project.config,
  );
  const rest = others.filter(({ path }) => !plain.has(path));
  const inline = await inlineReversals(
    copy,
    rest.filter(({ path }) => !isManifest(path)),
  );
  return {
    tests: [...others.filter(({ path }) => plain.has(path)).map(reversed), ...inline.tests],
    manifests: rest.filter(({ path }) => isManifest(path)).map(reversed),
    rules: changes.filter(({ path }) => isRule(path)).map(reversed),
    lostTests: inline.lostTests,
  };
}
