import { groupBy } from "@/server/platform/collections";
import { fileOfSourceName, sourceName } from "../junit/source-names";
import { declarationsIn, testLanguageOf } from "./declarations";
import type { FileTest, Lines, SourceText } from "./language";

export interface TestLocation extends Lines {
  file: string;
}

/** Files that say what a runner calls a package. With them among the files, namesakes are told apart more surely. */
export const PACKAGE_MANIFEST = /(^|\/)(go\.mod|Cargo\.toml)$/;

/** Gives the one declaration that a runner's full name or an annotation's source name means, or none where it could mean several. */
export function testFinder<Test extends FileTest>(
  tests: readonly Test[],
  files: readonly SourceText[],
): (fullName: string) => Test | undefined {
  const finders = [...groupBy(tests, ({ file }) => testLanguageOf(file))].flatMap(
    ([language, own]) => language?.finder(own, files) ?? [],
  );
  const given = new Map<FileTest | undefined, Test>(tests.map((test) => [test, test]));
  const bySourceName = groupBy(tests, ({ file, scopes, name }) => sourceName(file, [...scopes, name]));
  return (fullName) => {
    const found = new Set(
      fileOfSourceName(fullName) ? bySourceName.get(fullName) : finders.flatMap((find) => find(fullName)),
    );
    return found.size === 1 ? given.get([...found][0]) : undefined;
  };
}

/**
 * Where each test is declared, by its full name. A parameter set, or a subtest that is named only as it runs, has the
 * lines of the whole test. A name that fits no declaration, or several, is left out.
 */
export async function locateTests(
  fullNames: Iterable<string>,
  files: readonly SourceText[],
): Promise<Map<string, TestLocation>> {
  const tests: FileTest[] = [];
  for (const { path, text } of files)
    for (const declared of await declarationsIn(path, text)) tests.push({ ...declared, file: path });
  const find = testFinder(tests, files);
  const located = new Map<string, TestLocation>();
  for (const name of fullNames) {
    const test = find(name);
    if (test) located.set(name, { file: test.file, line: test.line, endLine: test.endLine });
  }
  return located;
}
