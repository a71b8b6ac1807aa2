import type { Stats } from "node:fs";
import { isProgram } from "@/server/engine/evidence/predicates/languages/registry";
import { isTestFile } from "@/server/engine/evidence/test-files";
import { declarationsIn, testLanguageOf } from "@/server/engine/evidence/test-source/declarations";
import type { FileTest } from "@/server/engine/evidence/test-source/language";
import { PACKAGE_MANIFEST, testFinder } from "@/server/engine/evidence/test-source/locate-tests";
import { digestOf, sha256 } from "@/server/platform/digest";
import { listSource } from "@/server/workspace/list-source";
import { readSourceFile } from "./source-file";

const PROJECTS_REMEMBERED = 4;
const INSTALLED = /(^|\/)(node_modules|\.?venv|(site|dist)-packages)\//;

export interface TestSource extends FileTest {
  text: string;
}

export interface TestSources {
  /** Changes with any file that holds tests or their data. */
  digest: string;
  /** By a runner's full name, or by the name that an annotation binds. */
  find(name: string): TestSource | undefined;
}

interface ReadFile {
  stamp: string;
  /** Empty for a file that has no bearing on the tests. */
  text: string;
  digest: string;
  tests: TestSource[];
}

const remembered = new Map<string, Map<string, ReadFile>>();

async function read(folder: string, path: string, facts: Stats, stamp: string): Promise<ReadFile> {
  const isManifest = PACKAGE_MANIFEST.test(path);
  const text = isProgram(path) || isManifest ? ((await readSourceFile(folder, path, facts)) ?? "") : "";
  const declared = await declarationsIn(path, text);
  if (declared.length === 0 && !isManifest && !isTestFile(path)) return { stamp, text: "", digest: "", tests: [] };
  const lines = text.split(/\r?\n/);
  const tests = declared.map((test) => ({
    ...test,
    file: path,
    text: lines.slice(test.line - 1, test.endLine).join("\n"),
  }));
  // Data can be large, so its size stands for it.
  return { stamp, text, digest: text ? sha256(text) : String(facts.size), tests };
}

/** The tests that a checkout declares. A later call reads only the files that have changed. */
export async function readTestSources(folder: string): Promise<TestSources> {
  const [before, files] = [remembered.get(folder), new Map<string, ReadFile>()];
  for (const [path, facts] of (await listSource(folder)).files) {
    if (INSTALLED.test(path) || !(testLanguageOf(path) || isTestFile(path) || PACKAGE_MANIFEST.test(path))) continue;
    const [stamp, known] = [[facts.ino, facts.size, facts.mtimeMs, facts.ctimeMs].join(), before?.get(path)];
    files.set(path, known?.stamp === stamp ? known : await read(folder, path, facts, stamp));
  }
  remembered.delete(folder);
  remembered.set(folder, files);
  for (const oldest of [...remembered.keys()].slice(0, -PROJECTS_REMEMBERED)) remembered.delete(oldest);

  const bearing = [...files].filter(([, { digest }]) => digest !== "");
  return {
    digest: digestOf(Object.fromEntries(bearing.map(([path, { digest }]) => [path, digest]))),
    find: testFinder(
      bearing.flatMap(([, { tests }]) => tests),
      bearing.map(([path, { text }]) => ({ path, text })),
    ),
  };
}
