import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BOARD_STATE } from "./board-state";
import type { FileChange, FileVersion } from "./file-change";
import { fieldsOf, git, gitBytes } from "./git";
import { KnownHashes, type Listing } from "./known-hashes";
import { layoutOf, listSource } from "./repository";

/** No conversion of any kind: a fingerprint is of the bytes on disk. */
const RAW_BYTES = "* -text -eol -filter -ident -working-tree-encoding !diff\n";
/** Interpreters and runners write these unasked, and many projects rely on a global ignore file for them. */
const RUNNER_CACHES = ["__pycache__/", ".pytest_cache/", ".mypy_cache/", ".ruff_cache/"];
/** Whatever the user's own settings say, every change of content or mode is seen. */
const SETTINGS = ["core.autocrlf=false", "core.ignoreStat=false", "core.trustctime=true", "core.checkStat=default",
  "core.sparseCheckout=false", "core.untrackedCache=false", "core.compression=1", "core.quotePath=false",
  "apply.whitespace=nowarn", "apply.ignoreWhitespace=no", "checkout.workers=0"]; // prettier-ignore

/**
 * A git folder of Onus's own, outside the tree that it records. A fingerprint is the id of a tree in it.
 * It borrows the project's objects, and writes nothing to the project.
 */
export class Ledger {
  private constructor(
    private readonly gitDir: string,
    readonly workTree: string,
    private readonly format: string,
  ) {}

  static async create(gitDir: string, projectRoot: string): Promise<Ledger> {
    const { format, objects, excludeFile } = await layoutOf(projectRoot);
    await git(projectRoot, ["init", "--quiet", "--bare", "--template=", `--object-format=${format}`, gitDir]);
    await mkdir(join(gitDir, "info"));
    const excludes = existsSync(excludeFile) ? await readFile(excludeFile, "utf8") : "";
    await writeFile(join(gitDir, "info/exclude"), [excludes, ...RUNNER_CACHES, ...BOARD_STATE, ""].join("\n"));
    await writeFile(join(gitDir, "info/attributes"), RAW_BYTES);
    await writeFile(join(gitDir, "objects/info/alternates"), `${objects}\n`);
    return new Ledger(gitDir, projectRoot, format);
  }

  /** The same record, over another folder. */
  over(workTree: string): Ledger {
    return new Ledger(this.gitDir, workTree, this.format);
  }

  bytes(args: string[], input?: string | Uint8Array): Promise<Buffer> {
    const env = { GIT_DIR: this.gitDir, GIT_WORK_TREE: this.workTree, GIT_LITERAL_PATHSPECS: "1" };
    const settings = SETTINGS.map((setting) => `'${setting}'`).join(" ");
    return gitBytes(this.workTree, args, { input, env: { ...env, GIT_CONFIG_PARAMETERS: settings } });
  }

  async run(args: string[], input?: string | Uint8Array): Promise<string> {
    return (await this.bytes(args, input)).toString().replace(/\n$/, "");
  }

  async ignore(paths: readonly string[]): Promise<void> {
    const patterns = paths.map((path) => `/${path.replace(/[\\*?[\] ]/g, "\\$&")}\n`);
    await writeFile(join(this.gitDir, "info/exclude"), patterns.join(""), { flag: "a" });
  }

  /** Records `paths` as they are on disk. Without `keepContent`, only their hashes. */
  async record(paths: readonly string[], { keepContent }: { keepContent: boolean }): Promise<string> {
    const flags = ["--add", "--remove", "--replace", ...(keepContent ? [] : ["--info-only"])];
    await this.run(["update-index", ...flags, "-z", "--stdin"], paths.map((path) => `${path}\0`).join(""));
    return this.run(["write-tree", "--missing-ok"]);
  }

  /** `record` for a whole source, into an empty index. It reads only the files whose hash or content it lacks. */
  async recordSource(listing: Listing, options: { keepContent: boolean }): Promise<string> {
    const known = await KnownHashes.load(this.workTree, this.format, listing);
    let rows = [...(known?.versions ?? [])];
    if (rows.length > 0 && options.keepContent) {
      const blobs = rows.map(([, { blob }]) => `${blob}\n`).join("");
      const present = new Set(
        (await this.run(["cat-file", "--batch-check=%(objectname)", "--buffer"], blobs)).split("\n"),
      );
      rows = rows.filter(([, { blob }]) => present.has(blob));
    }
    const unread = new Set(listing.files.keys());
    for (const [path] of rows) unread.delete(path);
    if (rows.length > 0) await this.enter(rows.map(([path, { mode, blob }]) => `${mode} ${blob}\t${path}\0`));
    const tree = await this.record([...unread], options);
    await known?.learn(() => this.entries());
    return tree;
  }

  private async enter(rows: readonly string[]): Promise<void> {
    await this.run(["update-index", "--replace", "-z", "--index-info"], rows.join(""));
  }

  async entries(): Promise<Map<string, FileVersion>> {
    const rows = fieldsOf(await this.run(["ls-files", "-z", "--stage"]));
    return new Map(
      rows.map((row) => {
        const [mode = "", blob = ""] = row.split(" ", 2);
        return [row.slice(row.indexOf("\t") + 1), { mode, blob }];
      }),
    );
  }

  async changes(from: string, to: string): Promise<FileChange[]> {
    const output = await this.run(["diff-tree", "-r", "-z", "--no-renames", from, to]);
    const version = (mode = "", blob = ""): FileVersion | null => (Number(mode) === 0 ? null : { mode, blob });
    return [...output.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g)].map((row) => ({
      path: row[5] ?? "",
      before: version(row[1], row[3]),
      after: version(row[2], row[4]),
    }));
  }

  /** `base` with some changes made to it. It leaves the index at that tree. */
  async treeWith(base: string, changes: readonly FileChange[]): Promise<string> {
    await this.run(["read-tree", base]);
    const rows = changes.map(({ path, before, after }) => `${after?.mode ?? 0} ${(after ?? before)?.blob}\t${path}\0`);
    await this.enter(rows);
    return this.run(["write-tree"]);
  }

  diff(from: string, to: string): Promise<Buffer> {
    return this.bytes(["diff-tree", "-p", "--binary", "--no-renames", from, to]);
  }
}

export async function withScratchLedger<T>(projectRoot: string, work: (ledger: Ledger) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "onus-ledger-"));
  try {
    return await work(await Ledger.create(folder, projectRoot));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The fingerprint that a run would start from, were it to start now. */
export function fingerprintProject(projectRoot: string): Promise<string> {
  return withScratchLedger(projectRoot, async (ledger) =>
    ledger.recordSource(await listSource(projectRoot), { keepContent: false }),
  );
}
