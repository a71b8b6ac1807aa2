import { fieldsOf, GitError } from "@/server/platform/git/git";
import { childEnvironment } from "@/server/platform/processes/environment";
import { CONFIG_FILE, CORRECTIONS_FILE, type Check } from "@/server/projects/config/config";
import { KnownFailures } from "./known-failures";
import type { Setting } from "./setting";
import type { TreeFile } from "./tree-files";

// What a failure was seen under, and so how long it may be reused.

/** These choose the interpreter, and where it looks for the code. */
const SEARCH_PATHS = ["PATH", "PYTHONPATH", "VIRTUAL_ENV", "NODE_PATH", "CLASSPATH", "LD_LIBRARY_PATH"];
const INLINE_TEST_MARKS = ["cfg(test)", "test]", "```", "import.meta.vitest", ">>> ", "def test", "@Test", "TEST"];

/** All of a check that bears on whether it fails. */
export function definitionOf({ command, junit, suite, timeout_s }: Check): object {
  return { command, junit, fullNames: suite !== undefined, timeout_s };
}

function failuresOn(files: readonly TreeFile[], { snapshot, config }: Setting): Promise<KnownFailures> {
  const env = childEnvironment();
  return KnownFailures.under({
    // To bind one more test costs no other its control.
    files: files
      .filter(({ path }) => path !== CONFIG_FILE && path !== CORRECTIONS_FILE)
      .map(({ path, mode, blob }) => `${mode} ${blob} ${path}`),
    dependencies: snapshot.dependencyDigest,
    builds: [config.build_commands, config.test_commands === undefined],
    sandbox: config.sandbox,
    env: SEARCH_PATHS.map((name) => env[name]),
  });
}

/** Those seen on exactly this source, with the same files counted as tests. */
export function failuresOnSource(setting: Setting): Promise<KnownFailures> {
  const marked = setting.files.map((file) =>
    setting.isTestCode(file.path) ? { ...file, mode: `test ${file.mode}` } : file,
  );
  return failuresOn(marked, setting);
}

/** Those seen with these tests, whatever the rest of the source was. */
export async function failuresOfTests(setting: Setting): Promise<KnownFailures> {
  const { snapshot, tree, files, isTestCode } = setting;
  const search = ["grep", "-lzIF", ...INLINE_TEST_MARKS.flatMap((mark) => ["-e", mark]), tree];
  const found = await snapshot.store.run(search).catch((error: unknown) => {
    if (error instanceof GitError && error.exitCode === 1) return "";
    throw error;
  });
  const inline = new Set(fieldsOf(found).map((name) => snapshot.subfolder.inProject(name.slice(tree.length + 1))));
  return failuresOn(
    files.filter(({ path }) => isTestCode(path) || (inline.has(path) && !/\.(md|rst|txt)$/.test(path))),
    setting,
  );
}
