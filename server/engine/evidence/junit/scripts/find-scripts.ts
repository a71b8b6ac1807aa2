import { basename } from "node:path";
import { groupBy } from "@/server/platform/collections";
import { cached } from "../../cached";
import { isTestFile } from "../../test-files";
import { SCRIPT_FILE } from "../runner";
import type { SuiteRun } from "../suite-run";
import { MARK_WORD, readScript, type Script } from "./script";

const DECLARES_TESTS =
  /\b(it|test|describe|suite|specify)(\.\w+)*\s*\(\s*["'`]|["'](vitest|node:test|@jest\/globals|mocha)["']|\.(retryTimes|retries)\(|\b(it|test)\.fail/;

export interface FoundScripts {
  scripts: Map<string, Script>;
  /** For each file that a report names, those that it can mean. */
  meant: Map<string | undefined, string[]>;
}

/** One run can write many reports. */
const scriptsOfRuns = new WeakMap<SuiteRun, Map<string, Script>>();

/** The named files, and all others that hold tests or serve them. Unless `always`, none is parsed if none has a mark's word. */
export async function findScripts(run: SuiteRun, named: readonly string[], always: boolean): Promise<FoundScripts> {
  const files = run.files.filter(
    (path) => SCRIPT_FILE.test(path) && !/(^|\/)node_modules\/|\.(d\.ts|min\.js)$/.test(path),
  );
  const byName = groupBy(files, (path) => basename(path));
  const meant: FoundScripts["meant"] = new Map();
  for (const file of new Set(named)) {
    // A runner that works in a subfolder names files from there.
    const tail = `/${file.replace(/^(\.\.?\/)+/, "")}`;
    const paths = new Set([
      run.pathOf(file),
      ...(byName.get(basename(file)) ?? []).filter((path) => path.endsWith(tail)),
    ]);
    meant.set(
      file,
      [...paths].filter((path) => run.read(path) !== null),
    );
  }
  const textOf = (path: string): string => run.read(path) ?? "";
  const paths = [
    ...[...meant.values()].flat(),
    ...files.filter((path) => isTestFile(path) || DECLARES_TESTS.test(textOf(path))),
  ];
  const scripts = cached(scriptsOfRuns, run, () => new Map<string, Script>());
  if (always || paths.some((path) => MARK_WORD.test(textOf(path))))
    for (const path of paths) if (!scripts.has(path)) scripts.set(path, await readScript(path, textOf(path)));
  return { scripts, meant };
}
