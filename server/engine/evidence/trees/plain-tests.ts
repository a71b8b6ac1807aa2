import { basename, dirname, parse } from "node:path";
import picomatch from "picomatch";
import { isInside } from "@/server/platform/paths";
import { checkCommandsOf, type ProjectConfig } from "@/server/projects/config/config";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import { readAliases } from "../aliases";
import { scriptRunBy, simpleCommands } from "../shell-words";
import { isTestFile } from "../test-files";

// Narrower than `isTestFile`. To take a source file for a test there costs a verdict; here it would hide a change.

const TEST_FOLDER =
  /^(?!(.*\/)?src\/main\/)(.*\/)?(tests?|unit_?tests?|testdata|__(tests|snapshots|mocks)__)\/|^(e2e|fixtures)\//i;
const TEST_NAME =
  /\.(test|spec)\.[cm]?[jt]sx?$|_spec\.(rb|js|lua)$|_test\.(go|py|c|cc|cpp)$|^test_.*\.(py|c|cc|cpp)$|^conftest\.py$|^tests\.rs$/;
const SCRIPT_NAME = /^checks?\/|(^|[/._-])(tests?|checks?)[._-][^/]*$/i;
const DATA = /\.(json|ya?ml|xml|txt|md|rst|html|pdf|csv|bin|hex|pcap(ng)?|golden)$/i;
const CODE = /\.(py|[cm]?[jt]sx?|c|cc|cpp|cxx|h|hh|hpp|inc|go|rs|java|kt|rb|cs)$/;

/** The words by which source would load the file. */
function namesOf(path: string): string[] {
  const folders = dirname(path).split("/");
  const [stem, folder = ""] = [parse(path).name, folders.at(-1)];
  // Rust's source names its own module of tests, and nothing can import one of Go's.
  if (/(^|\/)tests\.rs$|_test\.go$/.test(path)) return [];
  const top = folders.findIndex((each) => TEST_FOLDER.test(`${each}/`) || /^checks?$/.test(each));
  if (top < 0) return [stem];
  const whole = path.endsWith(".go") ? `${folder}"` : `${folders.slice(top).join(".")} import`;
  return [`${folder}/${stem}`, `${folder}.${stem}`, whole];
}

/** Those of `paths` that are tests or checks and nothing else. The copy holds `tree`, and the paths are the repository's. */
export async function plainTestsAmong(
  paths: readonly string[],
  copy: PrivateCopy,
  tree: string,
  config: ProjectConfig,
): Promise<Set<string>> {
  const scripts = new Set(checkCommandsOf(config).flatMap(({ command }) => simpleCommands(command).map(scriptRunBy)));
  const inputs = checkCommandsOf(config).flatMap(({ inputs = [] }) => inputs);
  const isNamed = (path: string): boolean => scripts.has(path) || inputs.some((input) => isInside(input, path));
  const bound = config.normative_symbols.flatMap(({ files = [] }) => files.map((file) => file.replace(/\/$/, "")));
  const isBound = picomatch([...bound, ...bound.map((file) => `${file}/**`)], { dot: true });
  const looksPlain = (path: string): boolean =>
    !bound.includes(path) &&
    !isBound(path) &&
    (TEST_FOLDER.test(path) ||
      TEST_NAME.test(basename(path)) ||
      (SCRIPT_NAME.test(path) && isNamed(path)) ||
      (isTestFile(path) && DATA.test(path)));

  const aliasesOf = await readAliases(copy.root, (await copy.files()).links);
  const { subfolder } = copy;
  const nameOf = (path: string): string => (subfolder.holds(path) ? subfolder.inProject(path) : path);
  const candidates = paths.filter((path) => aliasesOf(nameOf(path)).every(looksPlain));
  if (candidates.length === 0) return new Set();
  const isSource = (path: string): boolean => CODE.test(path) && !looksPlain(nameOf(path));
  const hits = await copy.store.grep(tree, candidates.flatMap(namesOf));
  const loaded = new Set(hits.filter(({ path }) => isSource(path)).map(({ word }) => word));
  return new Set(candidates.filter((path) => !namesOf(path).some((name) => loaded.has(name))));
}
