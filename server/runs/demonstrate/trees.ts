import picomatch from "picomatch";
import { MANIFESTS } from "@/server/engine/evidence/check-inputs";
import { isTestFile } from "@/server/engine/evidence/test-files";
import { HOLDS_CODE, splitChange } from "@/server/engine/evidence/trees/split-change";
import { VENDORED } from "@/server/engine/evidence/trials/test-code";
import type { FileChange } from "@/server/platform/git/file-change";
import { CONFIG_FILE, type ProjectConfig } from "@/server/projects/config/config";
import { governingFilesOf } from "@/server/projects/config/governing-files";
import type { TreeStore } from "@/server/workspace/tree-store";
import type { Prepared } from "../stages/prepare";

async function fileOf(store: TreeStore, path: string, content: string | Uint8Array): Promise<FileChange> {
  const blob = await store.run(["hash-object", "-w", "--stdin"], content);
  return { path, before: null, after: { mode: "100644", blob } };
}

export async function withSettings({ snapshot }: Prepared, tree: string, settings: string): Promise<string> {
  const { store, subfolder } = snapshot;
  return store.treeWith(tree, [await fileOf(store, subfolder.inRepository(CONFIG_FILE), settings)]);
}

/** `from` with those edits of an author's that are to tests and manifests. The copy must hold `to`. */
export async function takeTests(
  { copy, project }: Prepared,
  [from, to]: [string, string],
  config: ProjectConfig,
): Promise<{ tree: string; discarded: string[] }> {
  const changes = await copy.store.changes(from, to);
  const { tests, manifests } = await splitChange(copy, to, changes, { config, included: project.included });
  const undone = new Map([...tests, ...manifests].map(({ path, after }) => [path, after?.blob]));
  // A source file with tests inside is taken only if to undo those is to undo all.
  const isTaken = ({ path, before }: FileChange): boolean => undone.has(path) && undone.get(path) === before?.blob;
  const settings = copy.subfolder.inRepository(CONFIG_FILE);
  return {
    tree: await copy.store.treeWith(from, changes.filter(isTaken)),
    discarded: changes.filter((each) => !isTaken(each) && each.path !== settings).map(({ path }) => path),
  };
}

/** The source as the challenger sees it: with no test, in a file of its own or inside another. */
export async function withoutTests({ snapshot, plan, project }: Prepared): Promise<string> {
  const { store, subfolder, fingerprint } = snapshot;
  const [isManifest, isGoverning] = [picomatch(MANIFESTS, { dot: true }), governingFilesOf(project)];
  const isHidden = (path: string): boolean =>
    plan.isTestCode(path) && (isTestFile(path) || !isManifest(path)) && !VENDORED.test(path) && !isGoverning(path);
  const all = await store.changes(await store.treeWith("--empty", []), fingerprint);
  const hidden = new Set(all.filter(({ path }) => isHidden(subfolder.inProject(path))));
  const changes = [...hidden].map(({ path, after }): FileChange => ({ path, before: after, after: null }));

  const { INLINE_TEST, withOldTests } = await import("@/server/engine/evidence/trees/inline-tests");
  const code = all.filter((each) => !hidden.has(each) && HOLDS_CODE.test(each.path) && !VENDORED.test(each.path));
  const blobs = await store.blobs(code.flatMap(({ after }) => after?.blob ?? []));
  for (const { path, after } of code) {
    const content = blobs.get(after?.blob ?? "");
    if (!content || !INLINE_TEST.test(content.toString("latin1"))) continue;
    const bare = await withOldTests(path, Buffer.alloc(0), content);
    if (bare) changes.push(await fileOf(store, path, bare));
  }
  return store.treeWith(fingerprint, changes);
}
