import { basename, dirname } from "node:path";
import picomatch from "picomatch";
import type { ProjectConfig } from "@/server/projects/config/config";
import { governingFilesOf } from "@/server/projects/config/governing-files";
import { MANIFESTS, NEEDS_NO_MANIFEST, pathsNamedBy, reachedBy, type PathTest } from "../check-inputs";
import { readIfPresent, type PlannedCommand } from "../probe-commands";
import { scriptRunBy, simpleCommands, type SimpleCommand } from "../shell-words";
import { isTestFile } from "../test-files";

/** Helpers, and frameworks that a project keeps a copy of. */
const TEST_SUPPORT =
  /(^|\/)(test[_-]?(util|helper|support|lib)s?|mocks?|unity|cmock|g(oogle)?(test|mock)|catch2?(_amalgamated)?|doctest|acutest)(\/|\.[^/]+$)/i;
/** Others' code, the runner among it. Not every project has git ignore it. */
export const VENDORED = /(^|\/)(vendor|third[_-]?party|node_modules|\.?venv|(site|dist)-packages|\.[nt]ox|\.yarn)\//i;
/** What lies beside a check's script in such a folder is its helpers. */
const SCRIPT_FOLDER = /(^|\/)(checks?|scripts?|tools?|ci|conformance|verify|verification)$/;
const INTERPRETED = /\.(py|[cm]?[jt]sx?)$/;
const COMPILED = /\.(c|cc|cpp|cxx|go|rs|java)$/;

function isUnder(paths: ReadonlySet<string>, path: string): boolean {
  return paths.has(path) || (path.includes("/") && isUnder(paths, dirname(path)));
}

/** A runner is handed tests. A compiler is handed the source too, and `grep` only that. */
function testsNamedBy(command: SimpleCommand, root: string): string[] {
  const runsThem = !NEEDS_NO_MANIFEST.test(basename(command.program));
  return pathsNamedBy(command).filter((path) =>
    COMPILED.test(path) ? /\bmain\s*\(/.test(readIfPresent(root, path)) : runsThem && INTERPRETED.test(path),
  );
}

/** Tells what the checks' commands name, such as a file of expected output. */
export function operandsOf({ normative_checks: checks }: ProjectConfig): PathTest {
  const lines = [...new Set(checks.map(({ command }) => command))];
  const named = new Set(lines.flatMap((line) => simpleCommands(line).flatMap(pathsNamedBy)));
  return (path) => isUnder(named, path);
}

/**
 * Tells the files that do the checking from those that are checked. No trial alters the first kind, since a check
 * that fails once it is itself broken has shown nothing. `root` holds the tree before any change.
 */
export function testCodeOf(config: ProjectConfig, builds: readonly PlannedCommand[], root: string): PathTest {
  const checks = [...config.normative_checks, ...Object.values(config.suites ?? {})];
  const parse = (all: readonly { command: string }[]): SimpleCommand[] =>
    [...new Set(all.map(({ command }) => command))].flatMap((line) => simpleCommands(line));
  const commands = parse(checks);
  // What a test's own shell script runs is the program under test.
  const drivers = reachedBy([...commands, ...parse(builds)], root, (each) => !isTestFile(scriptRunBy(each) ?? ""));
  const scripts = drivers.flatMap((each) => scriptRunBy(each) ?? []);
  const declared = [...new Set(checks.flatMap(({ inputs = [] }) => inputs))].map((path) => path.replace(/\/$/, ""));
  const named = new Set([
    ...scripts,
    ...scripts.map(dirname).filter((folder) => SCRIPT_FOLDER.test(folder)),
    ...commands.flatMap((command) => testsNamedBy(command, root)),
    ...declared,
  ]);
  const globs = [...[...named].filter((path) => /[*?[{]/.test(path)), ...MANIFESTS, "**/*.config.*"];
  const isGoverning = governingFilesOf({ config });
  let matchesGlob: picomatch.Matcher | undefined;
  return (path) =>
    isTestFile(path) ||
    TEST_SUPPORT.test(path) ||
    VENDORED.test(path) ||
    isGoverning(path) ||
    isUnder(named, path) ||
    (matchesGlob ??= picomatch(globs, { dot: true }))(path);
}
