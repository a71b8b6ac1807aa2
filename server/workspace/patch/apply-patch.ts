import { lstat, readFile } from "node:fs/promises";
import { join } from "node:path";
import { BOARD_STATE } from "@/server/boards/state-files";
import { speaksOfFullDisk } from "@/server/platform/disk-full";
import { InputError } from "@/server/platform/errors";
import { GitError, pathsWithAttribute } from "@/server/platform/git/git";
import { isInside } from "@/server/platform/paths";
import { MEGABYTE } from "@/server/platform/read-file";
import { listSome } from "@/server/platform/words";
import { withScratchStore, type TreeStore } from "../tree-store";
import { fitLineEndings } from "./line-endings";
import { formatPatch, nameOn, parsePatch, withName, type PatchPart } from "./parse-patch";
import { lacksPrefixes, Targets } from "./targets";

export const MAX_PATCH_BYTES = 64 * MEGABYTE;

interface FittedPatch {
  bytes: Uint8Array;
  /** Its names have no prefix to strip. */
  isBare: boolean;
}

async function textAt(root: string, path: string): Promise<string> {
  const place = join(root, path);
  const facts = isInside(root, place) ? await lstat(place).catch(() => null) : null;
  return facts?.isFile() ? readFile(place, "latin1") : "";
}

/** A patch that a person made, as git must be given it to change the files that they meant, and nothing else in them. */
export async function fitPatch(projectRoot: string, patch: Uint8Array): Promise<FittedPatch> {
  const parts = parsePatch(patch);
  const diffs = parts.filter((part) => typeof part !== "string");
  const isBare = lacksPrefixes(parts);
  const targets = new Targets(projectRoot, diffs, isBare);
  const added = diffs.filter(({ oldLine }) => nameOn(oldLine).name === null).map((diff) => targets.of(diff));
  const crlf = await pathsWithAttribute(projectRoot, added, "eol", "crlf");

  const fitted: PatchPart[] = [];
  for (const part of parts) {
    if (typeof part === "string") {
      fitted.push(part);
      continue;
    }
    const path = targets.of(part);
    const hunks = fitLineEndings(part.hunks, crlf.has(path) ? "\r\n" : await textAt(projectRoot, path));
    const named = (line: string): string => (part.isGit ? line : withName(line, isBare ? path : `a/${path}`));
    fitted.push({ ...part, oldLine: named(part.oldLine), newLine: named(part.newLine), hunks });
  }
  return { bytes: formatPatch(fitted), isBare };
}

export async function applyPatch(store: TreeStore, patch: FittedPatch, mode: "--check" | "--index"): Promise<void> {
  const excludes = BOARD_STATE.map((glob) => `--exclude=${glob}`);
  try {
    await store.run(["apply", mode, patch.isBare ? "-p0" : "-p1", ...excludes, "-"], patch.bytes);
  } catch (error) {
    if (!(error instanceof GitError) || speaksOfFullDisk(error.stderr)) throw error;
    if (/No valid patches|unrecognized input/.test(error.stderr))
      throw new InputError('The patch holds no diff. Make one with "git diff".');
    const causes = error.stderr.split("\n").map((line) => line.replace(/^(error|fatal): /, ""));
    throw new InputError(`The patch does not apply to the project as it stands (${listSome(causes, 4)}).`);
  }
}

export async function assertPatchApplies(projectRoot: string, patch: Uint8Array): Promise<void> {
  const fitted = await fitPatch(projectRoot, patch);
  await withScratchStore(projectRoot, (store) => applyPatch(store, fitted, "--check"));
}
