import { createPatch } from "diff";
import { fileOfSourceName, sourceName } from "@/server/engine/evidence/junit/source-names";
import { isTestFile } from "@/server/engine/evidence/test-files";
import { declarationsIn, testLanguageOf } from "@/server/engine/evidence/test-source/declarations";
import type { SourceText } from "@/server/engine/evidence/test-source/language";
import { locateTests, PACKAGE_MANIFEST, type TestLocation } from "@/server/engine/evidence/test-source/locate-tests";
import { uniqueBy } from "@/server/platform/collections";
import type { Bindings } from "@/server/projects/config/bindings";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import type { Subfolder } from "@/server/workspace/subfolder";
import type { ShownTest } from "./items";
import type { TestEdits } from "./test-edits";

export interface BoundTest extends ShownTest {
  /** Set for one that is new, changed or removed. */
  edit?: { path: string; key: string };
}

const namesIn = (checks: Bindings["all"]): string[] => [
  ...new Set(checks.flatMap((each) => (each.kind === "check" ? (each.entry.junit?.tests ?? []) : []))),
];

async function testFilesOf(
  { store, subfolder }: PrivateCopy,
  tree: string,
  edited: Set<string>,
): Promise<Map<string, string>> {
  // Rust keeps its tests in its source.
  const mayDeclare = (path: string): boolean =>
    Boolean(testLanguageOf(path)) && (isTestFile(path) || path.endsWith(".rs"));
  const paths = (await store.paths(tree)).files.filter(
    (path) =>
      edited.has(path) ||
      (subfolder.holds(path) && !path.includes("\n") && (mayDeclare(path) || PACKAGE_MANIFEST.test(path))),
  );
  const blobs = await store.blobs(paths.map((path) => `${tree}:${path}`));
  return new Map(paths.map((path) => [path, blobs.get(`${tree}:${path}`)?.toString() ?? ""]));
}

/** By a runner's name for a test, or by the one that an annotation binds. */
async function locate(names: string[], files: SourceText[], subfolder: Subfolder): Promise<Map<string, TestLocation>> {
  const places = await locateTests(
    names.filter((name) => !fileOfSourceName(name)),
    files,
  );
  const annotated = new Set(names.map(fileOfSourceName));
  for (const { path, text } of files.filter((file) => annotated.has(subfolder.inProject(file.path))))
    for (const { name, scopes, ...lines } of await declarationsIn(path, text))
      places.set(sourceName(subfolder.inProject(path), [...scopes, name]), { file: path, ...lines });
  return places;
}

/** Gives the tests that are bound to a provision in `tree`, and those that the change took from it by an edit. */
export async function findBoundTests(
  copy: PrivateCopy,
  tree: string,
  [old, now]: readonly [Bindings, Bindings],
  edits: ReadonlyMap<string, TestEdits>,
): Promise<(provision: ProvisionRef) => BoundTest[]> {
  if (namesIn([...old.all, ...now.all]).length === 0) return () => [];
  const texts = await testFilesOf(copy, tree, new Set(edits.keys()));
  const files = [...texts].map(([path, text]) => ({ path, text }));
  const oldFiles = files.flatMap((file) => {
    const before = edits.get(file.path)?.before;
    return before === undefined ? (PACKAGE_MANIFEST.test(file.path) ? file : []) : { ...file, text: before };
  });
  const places = {
    before: await locate(namesIn(old.all), oldFiles, copy.subfolder),
    after: await locate(namesIn(now.all), files, copy.subfolder),
  };

  const testAt = (side: "before" | "after", name: string): BoundTest | null => {
    const place = places[side].get(name);
    if (!place) return null;
    const { file, line, endLine } = place;
    const edit = edits.get(file)?.editAt(side, line);
    const shown = edit?.now ?? edit?.old;
    if (!edit || !shown) {
      const text =
        side === "after" &&
        texts
          .get(file)
          ?.split("\n")
          .slice(line - 1, endLine)
          .join("\n");
      return text ? { name, state: "existing", source: { file, line, text, diff: null } } : null;
    }
    const diff =
      edit.old && edit.now ? createPatch(file, edit.old.text, edit.now.text, "", "", { context: Infinity }) : null;
    const state = diff ? "changed" : edit.now ? "new" : "removed";
    return {
      name,
      state,
      source: { file, line: shown.line, text: shown.text, diff },
      edit: { path: file, key: edit.key },
    };
  };
  return (provision) =>
    uniqueBy(
      [
        ...namesIn(now.on(provision, "check")).map(
          (name): BoundTest =>
            testAt("after", name) ?? testAt("before", name) ?? { name, state: "existing", source: null },
        ),
        ...namesIn(old.on(provision, "check")).flatMap((name) => testAt("before", name) ?? []),
      ],
      ({ name, source }) => (source ? `${source.file}:${source.line}:${source.text}` : name),
    );
}
