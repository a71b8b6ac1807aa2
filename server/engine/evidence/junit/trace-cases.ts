import { sha256 } from "@/server/platform/digest";
import { fullName, type TestCase } from "../test-case";
import { declarationsIn, testLanguageOf, type TestDeclaration } from "../test-source/declarations";
import type { FileTest, SourceText } from "../test-source/language";
import { PACKAGE_MANIFEST, testFinder } from "../test-source/locate-tests";
import { sourceName } from "./source-names";
import type { SuiteRun } from "./suite-run";

/** A run's trials all read the same tests. */
const parsed = new Map<string, TestDeclaration[]>();
const MAX_PARSED_FILES = 20_000;

async function testsIn({ path, text }: SourceText): Promise<FileTest[]> {
  const key = sha256(`${path}\0${text}`);
  const declared = parsed.get(key) ?? (await declarationsIn(path, text));
  if (parsed.size >= MAX_PARSED_FILES) parsed.clear();
  parsed.set(key, declared);
  return declared.map((test) => ({ ...test, file: path }));
}

/**
 * Gives each case the source names of its declaration and of what encloses that. Every test in the languages of `files`
 * is a rival, so that a case which could be a namesake's gets none.
 */
export async function traceCases(cases: readonly TestCase[], files: readonly string[], run: SuiteRun): Promise<void> {
  const languages = new Set(files.flatMap((file) => testLanguageOf(file) ?? []));
  const sources = run.files.flatMap((path): SourceText | [] => {
    const language = testLanguageOf(path);
    const text = (language ? languages.has(language) : PACKAGE_MANIFEST.test(path)) ? run.read(path) : null;
    return text !== null && (language?.sign.test(text) ?? true) ? { path, text } : [];
  });
  const tests: FileTest[][] = [];
  for (const source of sources) tests.push(await testsIn(source));
  const find = testFinder(tests.flat(), sources);
  for (const each of cases) {
    const test = find(fullName(each));
    const names = test ? [...test.scopes, test.name] : [];
    if (test) each.sourceNames = names.map((_, index) => sourceName(test.file, names.slice(0, index + 1)));
  }
}
