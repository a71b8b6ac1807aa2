import { basename, dirname, parse } from "node:path";
import picomatch from "picomatch";
import { readAliases } from "@/server/engine/evidence/aliases";
import { scriptRunBy, simpleCommands } from "@/server/engine/evidence/shell-words";
import { isInside } from "@/server/platform/paths";
import type { ProjectConfig } from "@/server/projects/config/config";
import type { PrivateCopy } from "@/server/workspace/private-copy";

// Narrower than `isTestFile`. To take a source file for a test there costs a verdict; here it would hide a change.

const TEST_FOLDER = /^(tests?|unit_?tests?|testdata)\/|(^|\/)(__tests__|__snapshots__|src\/test\/(java|kotlin))\//i;
const TEST_NAME = /\.(test|spec)\.[cm]?[jt]sx?$|_test\.(go|py)$|^test_.*\.py$|^conftest\.py$/;
const SCRIPT_NAME = /^checks?\/|(^|[/._-])(tests?|checks?)[._-][^/]*$/i;
const CODE = /\.(py|[cm]?[jt]sx?|c|cc|cpp|cxx|h|hh|hpp|inc|go|rs|java|kt|rb|cs)$/;

/** The words by which source would load the file. */
function namesOf(path: string): string[] {
  const [stem, folder] = [parse(path).name, basename(dirname(path))];
  return TEST_FOLDER.test(path) || /^checks?$/.test(folder)
    ? [`${folder}/${stem}`, `${folder}.${stem}`, `from ${folder} import`]
    : [stem];
}

/** Those of `paths` that are tests or checks and nothing else. The copy must still hold the checkout. */
export async function plainTestsAmong(
  paths: readonly string[],
  copy: PrivateCopy,
  config: ProjectConfig,
): Promise<Set<string>> {
  const scripts = new Set(config.normative_checks.flatMap(({ command }) => simpleCommands(command).map(scriptRunBy)));
  const inputs = config.normative_checks.flatMap(({ inputs = [] }) => inputs);
  const isNamed = (path: string): boolean => scripts.has(path) || inputs.some((input) => isInside(input, path));
  const bound = config.normative_symbols.flatMap(({ files = [] }) => files.map((file) => file.replace(/\/$/, "")));
  const isBound = picomatch([...bound, ...bound.map((file) => `${file}/**`)], { dot: true });
  const looksPlain = (path: string): boolean =>
    !bound.includes(path) &&
    !isBound(path) &&
    (TEST_FOLDER.test(path) || TEST_NAME.test(basename(path)) || (SCRIPT_NAME.test(path) && isNamed(path)));

  const aliasesOf = await readAliases(copy.root, (await copy.files()).links);
  const candidates = paths.filter((path) => aliasesOf(path).every(looksPlain));
  if (candidates.length === 0) return new Set();
  const isSource = (path: string): boolean => CODE.test(path) && !looksPlain(path);
  const hits = await copy.store.grep(copy.original, candidates.flatMap(namesOf));
  const loaded = new Set(hits.filter(({ path }) => isSource(path)).map(({ word }) => word));
  return new Set(candidates.filter((path) => !namesOf(path).some((name) => loaded.has(name))));
}
