import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { InputError, orElse } from "@/server/platform/errors";
import { EXECUTABLE_MODE, LINK_MODE, type FileChange, type FileVersion } from "@/server/platform/git/file-change";
import { objectFormatOf } from "@/server/platform/git/git";
import { factsAt } from "@/server/platform/paths";
import { listSome } from "@/server/platform/words";
import { withScratchStore } from "./tree-store";

type Side = "before" | "after";
const SIDES: readonly Side[] = ["before", "after"];

/** `a` and `a/b`, for `a/b/c`. */
function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** A private file stays private, and is executable by those who may read it. */
function permissionsFor({ mode }: FileVersion, present: number): number {
  const isExecutable = mode === EXECUTABLE_MODE;
  if (isExecutable === Boolean(present & 0o100)) return present & 0o777;
  return (present & 0o666) | (isExecutable ? (present & 0o444) >> 2 : 0);
}

/**
 * The only write that a run's change makes to the user's checkout. Both versions of every file are first written to a
 * folder in it. After that there are only renames, which need no space and leave each file whole at every moment.
 */
export class CheckoutEdit {
  private readonly staging: string;
  /** Exists once everything is staged, and a file of the project may have been replaced. */
  private readonly begun: string;

  constructor(
    private readonly root: string,
    private readonly changes: readonly FileChange[],
    name: string,
  ) {
    this.staging = join(root, `.onus-apply-${name}`);
    this.begun = join(this.staging, "begun");
  }

  /** A file or a link that stands where `path` needs a folder. Nothing is read or written through one. */
  private obstacleTo(path: string): string | undefined {
    return foldersOf(path).find((folder) => factsAt(join(this.root, folder))?.isDirectory() === false);
  }

  /** It needs neither git nor space on a disk, since undoing relies on it. */
  private versionAt({ path, before, after }: FileChange): FileVersion | null {
    const place = join(this.root, path);
    const facts = this.obstacleTo(path) ? null : factsAt(place);
    if (!facts?.isFile() && !facts?.isSymbolicLink()) return null;
    const content = facts.isFile() ? fs.readFileSync(place) : fs.readlinkSync(place, "buffer");
    const hash = createHash(objectFormatOf((before ?? after)?.blob ?? ""));
    const mode = facts.isFile() ? (facts.mode & 0o100 ? EXECUTABLE_MODE : "100644") : LINK_MODE;
    return { mode, blob: hash.update(`blob ${content.length}\0`).update(content).digest("hex") };
  }

  /** Null for a file that somebody else has written to. */
  private sideOf(change: FileChange): Side | null {
    const found = this.versionAt(change);
    if (found?.blob === change.before?.blob && found?.mode === change.before?.mode) return "before";
    // Some file systems keep no modes.
    return found?.blob === change.after?.blob ? "after" : null;
  }

  /** "before" while any file lacks the change, and null where somebody has written to every one. */
  side(): Side | null {
    const sides = this.changes.map((change) => this.sideOf(change));
    return SIDES.find((side) => sides.includes(side)) ?? null;
  }

  private assertUntouched(): void {
    const moved = this.changes.filter((change) => this.sideOf(change) !== "before").map(({ path }) => path);
    if (moved.length === 0) return;
    const message = `Nothing was applied: ${listSome(moved)} changed after the run began. Run the request again.`;
    throw new InputError(message, "CONFLICT");
  }

  private stagedAt(index: number, side: Side): string {
    return join(this.staging, `${index}.${side}`);
  }

  /** Changes no file of the project. */
  async stage(diff: Uint8Array): Promise<void> {
    this.assertUntouched();
    const contents = await withScratchStore(this.root, async (store) => {
      const present = this.changes.filter(({ before }) => before).map(({ path }) => path);
      await store.record(present, { keepContent: true });
      await store.run(["apply", "--cached", "-"], diff);
      return store.blobs(this.changes.flatMap((change) => SIDES.flatMap((side) => change[side]?.blob ?? [])));
    });
    fs.mkdirSync(this.staging, { mode: 0o700 });
    fs.writeFileSync(join(this.staging, ".gitignore"), "*\n");
    for (const [index, change] of this.changes.entries()) {
      const present = change.before && factsAt(join(this.root, change.path));
      for (const side of SIDES) {
        const [version, place] = [change[side], this.stagedAt(index, side)];
        const content = contents.get(version?.blob ?? "");
        if (!version || !content) continue;
        if (version.mode === LINK_MODE) fs.symlinkSync(content, place);
        else {
          await fs.promises.writeFile(place, content, { mode: version.mode === EXECUTABLE_MODE ? 0o777 : 0o666 });
          if (present?.isFile()) fs.chmodSync(place, permissionsFor(version, present.mode));
        }
      }
    }
  }

  /** As git does, once a file is removed. A killed apply may also have made them, and not their file. */
  private removeEmptyFoldersOf(path: string): void {
    // One that holds other files, or has gone, is passed over.
    for (const folder of this.obstacleTo(path) ? [] : foldersOf(path).reverse())
      orElse(() => fs.rmdirSync(join(this.root, folder)), null);
  }

  private put(staged: string, path: string): void {
    const obstacle = this.obstacleTo(path);
    if (obstacle) throw new InputError(`Nothing was applied: ${path} needs a folder at ${obstacle}.`, "CONFLICT");
    const place = join(this.root, path);
    fs.mkdirSync(dirname(place), { recursive: true });
    fs.renameSync(staged, place);
  }

  /** Removals come first, since a file may become a folder, or the reverse. */
  private turnTo(side: Side, isDue: (change: FileChange) => boolean): void {
    const due = [...this.changes.entries()].filter(([, change]) => isDue(change));
    for (const [, change] of due) if (!change[side]) fs.unlinkSync(join(this.root, change.path));
    for (const change of this.changes) if (!change[side]) this.removeEmptyFoldersOf(change.path);
    for (const [index, change] of due) if (change[side]) this.put(this.stagedAt(index, side), change.path);
  }

  /** It does not yield, so no signal's handler can end the process half way. */
  make(): void {
    this.assertUntouched();
    fs.writeFileSync(this.begun, "");
    this.turnTo("after", () => true);
  }

  /** Takes back whatever `make` did. A file that somebody has written to since stays theirs. */
  undo(): void {
    if (factsAt(this.begun)) this.turnTo("before", (change) => this.sideOf(change) === "after");
  }

  /** The folder's own ignore file goes last, so that git never sees the rest. */
  discard(): void {
    const staged = this.changes.flatMap((_, index) => SIDES.map((side) => this.stagedAt(index, side)));
    for (const place of [this.begun, ...staged]) if (factsAt(place)) fs.unlinkSync(place);
    fs.rmSync(this.staging, { recursive: true, force: true });
  }
}
