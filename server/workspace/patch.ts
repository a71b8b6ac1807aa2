import { existsSync } from "node:fs";
import { join } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { decodeText } from "@/server/base/decode";
import { InputError } from "@/server/base/errors";
import { MEGABYTE } from "@/server/base/read-file";
import { listSome } from "@/server/base/words";
import { BOARD_STATE } from "./board-state";
import type { FileChange, FileVersion } from "./file-change";
import { GitError } from "./git";
import { withScratchLedger, type Ledger } from "./ledger";

export const MAX_PATCH_BYTES = 64 * MEGABYTE;

/** Undoes what an editor or a Windows shell does to a saved patch. Latin-1 keeps every other byte as it is. */
function asGitWroteIt(patch: Uint8Array): string {
  const text = Buffer.from(getBOMEncoding(patch) ? decodeText(patch, "The patch") : patch).toString("latin1");
  const converted = /^(diff --git|\+\+\+) .*\r\n/m.test(text);
  const restored = converted ? text.replaceAll("\r\n", "\n") : text;
  return restored.endsWith("\n") ? restored : `${restored}\n`;
}

/** `git diff --no-prefix` and `diff -u` write no `a/` and `b/` to strip. */
function hasBarePaths(text: string, root: string): boolean {
  if (/^diff --git /m.test(text)) return /^diff --git (.+) \1$/m.test(text);
  const target = /^\+\+\+ ([^\t\n]+)/m.exec(text)?.[1] ?? "";
  return !target.startsWith("b/") && existsSync(join(root, target));
}

export async function applyPatch(ledger: Ledger, patch: Uint8Array, mode: "--check" | "--index"): Promise<void> {
  const text = asGitWroteIt(patch);
  const excludes = BOARD_STATE.map((glob) => `--exclude=${glob}`);
  const apply = (...flags: string[]): Promise<string> =>
    ledger.run(
      ["apply", mode, ...(hasBarePaths(text, ledger.workTree) ? ["-p0"] : []), ...flags, ...excludes, "-"],
      Buffer.from(text, "latin1"),
    );
  try {
    await apply();
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    // git writes patches with LF even where it checks files out with CRLF.
    await apply("--ignore-whitespace").catch(() => {
      if (/No valid patches|unrecognized input/.test(error.stderr)) {
        throw new InputError('The patch holds no diff. Make one with "git diff".');
      }
      const causes = error.stderr.split("\n").map((line) => line.replace(/^(error|fatal): /, ""));
      throw new InputError(`The patch does not apply to the project as it stands (${listSome(causes, 4)}).`);
    });
  }
}

export function assertPatchApplies(projectRoot: string, patch: Uint8Array): Promise<void> {
  return withScratchLedger(projectRoot, (ledger) => applyPatch(ledger, patch, "--check"));
}

/** The only write that a run's change ever makes to the user's checkout: all of it, or none. */
export function applyToCheckout(projectRoot: string, changes: readonly FileChange[], diff: Uint8Array): Promise<void> {
  return withScratchLedger(projectRoot, async (ledger) => {
    // A file that the change turns into a folder, or the reverse, is judged by the entry that exists before it.
    const present = changes.filter(({ before }) => before).map(({ path }) => path);
    await ledger.record(present, { keepContent: false });
    const current = await ledger.entries();
    const differs = (a: FileVersion | undefined, b: FileVersion): boolean => a?.blob !== b.blob || a.mode !== b.mode;
    const moved = changes.filter(({ path, before }) =>
      before
        ? differs(current.get(path), before)
        : existsSync(join(projectRoot, path)) && !present.some((each) => each.startsWith(`${path}/`)),
    );
    if (moved.length > 0) {
      const names = listSome(moved.map(({ path }) => path));
      throw new InputError(
        `Nothing was applied: ${names} changed after the run began. Run the request again.`,
        "CONFLICT",
      );
    }
    await ledger.run(["apply", "-"], diff);
  });
}
