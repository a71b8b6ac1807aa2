import type { FileChange } from "@/server/platform/git/file-change";
import { fieldsOf } from "@/server/platform/git/git";
import type { TreeStore } from "@/server/workspace/tree-store";

const CODE_FILE = /\.(py|[cm]?[jt]sx?|c|cc|cpp|cxx|h|hh|hpp|inc|go|rs|java|kt)$/;
/** Lets git pass over the files that cannot match. */
const LIKELY = "[eE]xit|quit|halt|uncaughtException|import +(os|sys) +as";

const NOT_A_FAILURE = String.raw`\s*\((?!\s*(?:-?[1-9]\d*\s*[,)]|EXIT_FAILURE|f?["'][^"']*[a-z]))`;
const ENDS_THE_PROCESS = new RegExp(
  [
    String.raw`\b(?:(?:process|Deno|sys|os|syscall|System|std|libc)\s*(?:\.|::)\s*|getRuntime\(\)\.)(?:_?[eE]xit|reallyExit|quick_exit|halt)${NOT_A_FAILURE}`,
    String.raw`(?<![\w.>:]|(?:def|function|void|fn|func) )(?:_?exit|_Exit|quick_exit|quit|SystemExit)${NOT_A_FAILURE}`,
    // Under another name.
    String.raw`\b_?exit\s+as\s|\bimport\s+(?:os|sys)\s+as\s|\._exit${NOT_A_FAILURE}|\bexit\s*:\s*\w+[^}]*\}\s*=\s*(?:process|require)`,
    String.raw`\b(?:process|sys|os)\._?[eE]xit\b(?!\s*\()`,
    String.raw`\braise\s+SystemExit\b(?!\s*\()`,
    String.raw`\bpytest\.exit\b|\bprocess\.exitCode\s*=\s*(?:0|undefined|null)\b`,
    String.raw`\bprocess\.(?:on|once|addListener|prependListener)\(\s*["'\x60](?:exit|beforeExit|uncaughtException)\b`,
  ].join("|"),
);

export function mayEndTheProcess(line: string): boolean {
  return !/^\s*(\/\/|#(?!\s*define))/.test(line) && ENDS_THE_PROCESS.test(line);
}

/**
 * Files to which the change adds a call that can end a process with success, and so pass any check that goes by its
 * exit code. The control exposes such a call at load, however it is spelt. One inside a function is hollowed away with
 * the rest of the body, so the plain spellings are still looked for.
 */
export async function filesThatMayExit(
  store: TreeStore,
  trees: [before: string, after: string],
  changes: readonly FileChange[],
): Promise<string[]> {
  if (!changes.some(({ path, after }) => after && CODE_FILE.test(path))) return [];
  const compare = ["diff-tree", "-r", "--text", "--no-renames"];
  const likely = fieldsOf(await store.run([...compare, "-z", "--name-only", `-G${LIKELY}`, ...trees]));
  const changed = new Set(changes.map(({ path }) => path));
  const found: string[] = [];
  for (const path of likely.filter((each) => CODE_FILE.test(each) && changed.has(each))) {
    const lines = (await store.run([...compare, "-p", "-U0", ...trees, "--", path])).split("\n");
    if (lines.some((line) => line.startsWith("+") && mayEndTheProcess(line.slice(1)))) found.push(path);
  }
  return found;
}
