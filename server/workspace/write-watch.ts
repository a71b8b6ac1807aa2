import { statSync, utimesSync, writeFileSync } from "node:fs";
import { fieldsOf } from "./git";
import { runTool } from "./run-tool";

const AHEAD_SECONDS = 60;
/** Dated this much earlier, a mark also finds a file from its very tick, which covers a coarse file system. */
const MARGIN_MS = 0.01;

function secondOf(milliseconds: number): number {
  return Math.floor(milliseconds / 1000);
}

/** Writes the file, and returns its change time: the file system's clock lags the machine's. */
function stamp(file: string): number {
  writeFileSync(file, "\n");
  return statSync(file).ctimeMs;
}

/**
 * git dates files to the second, so it reads again every file from the second in which it wrote its index. After a
 * checkout that is most of them. Change times are finer, and no program can set one, so they show sooner that none of
 * those files was written to. Where they do not show it, git reads the files.
 */
export class WriteWatch {
  private checkedOutAt: number | null = null;
  /** When the files were last seen to be unwritten. Null once anything may have written to them since. */
  private seenAt: number | null = null;
  /** A file that is dated to when every file was last as the index has it. */
  private readonly mark: string;

  /** `index` is git's, on the same file system as `root`. */
  constructor(
    private readonly root: string,
    private readonly index: string,
  ) {
    this.mark = `${index}.mark`;
  }

  /** Call it when all the files have just been written. Until then, everything is left to git. */
  markCheckedOut(): void {
    this.markClean();
    this.checkedOutAt = this.seenAt;
  }

  /** Call it only when every file is as the index has it. */
  markClean(): void {
    this.seenAt = stamp(this.mark);
    const dated = (this.seenAt - MARGIN_MS) / 1000;
    utimesSync(this.mark, dated, dated);
  }

  /** Call it before a command or a coder is let into the copy, or on learning that one was. */
  markUsed(): void {
    this.seenAt = null;
  }

  /** Runs git commands that compare the index with its files. */
  spare<T>(commands: () => Promise<T>): Promise<T> {
    return this.seenAt === null || this.isPastCheckout() ? commands() : this.trustIndex(this.seenAt, commands);
  }

  /** Which of `paths` differ from the index. `compare` asks git, where the change times leave room for any. */
  async modified(paths: readonly string[], compare: () => Promise<string[]>): Promise<string[]> {
    this.markUsed();
    if (this.isPastCheckout()) return compare();
    const lookedAt = stamp(`${this.index}.clock`);
    const written = await this.written();
    if (!written || paths.some((path) => written.has(`${this.root}/${path}`))) return compare();
    // A file that is gone, or was moved with its folder, shows only in a folder's time.
    const found = written.size === 0 ? [] : await this.trustIndex(statSync(this.index).mtimeMs, compare);
    this.seenAt = lookedAt;
    this.dateIndex(secondOf(lookedAt));
    return found;
  }

  /** The index is dated ahead while the commands run, and then back to when it was last known to be right. */
  private async trustIndex<T>(rightAt: number, commands: () => Promise<T>): Promise<T> {
    this.dateIndex(secondOf(rightAt) + AHEAD_SECONDS);
    try {
      return await commands();
    } finally {
      this.dateIndex(secondOf(rightAt));
    }
  }

  private dateIndex(second: number): void {
    utimesSync(this.index, second, second);
  }

  private isPastCheckout(): boolean {
    return this.checkedOutAt === null || secondOf(statSync(this.index).mtimeMs) > secondOf(this.checkedOutAt);
  }

  /** The files and folders that have changed since the mark. Null where that cannot be told. */
  private async written(): Promise<Set<string> | null> {
    const args = [this.root, this.mark, "-cnewer", this.mark, "-print0"];
    const found = await runTool("find", args, { cwd: "/" });
    if (found.failure) return null;
    const written = new Set(fieldsOf(found.stdout.toString()));
    // A `find` that compares only seconds misses the mark itself.
    return written.delete(this.mark) ? written : null;
  }
}
