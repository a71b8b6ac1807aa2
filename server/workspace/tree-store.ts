import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { BOARD_STATE } from "@/server/boards/state-files";
import { finishAll } from "@/server/platform/finish-all";
import {
  LINK_MODE,
  LIST_CHANGES,
  parseChanges,
  SUBMODULE_MODE,
  type FileChange,
  type FileVersion,
} from "@/server/platform/git/file-change";
import { fieldsOf, git, gitBytes, GitError, parseBatch } from "@/server/platform/git/git";
import { layoutOf, type RepositoryLayout } from "@/server/platform/git/repository";
import { withTempFolder } from "@/server/platform/remove-folder";
import { KnownHashes, type Listing } from "./known-hashes";
import { listSource } from "./list-source";

/** No conversion of any kind: a fingerprint is of the bytes on disk. */
const RAW_BYTES = "* -text -eol -filter -ident -working-tree-encoding !diff\n";
/** Interpreters and runners write these unasked, and many projects rely on a global ignore file for them. */
export const RUNNER_CACHES = ["__pycache__/", ".pytest_cache/", ".mypy_cache/", ".ruff_cache/"];
/** Whatever the user's own settings say, every change of content or mode is seen. */
const SETTINGS = ["core.autocrlf=false", "core.ignoreStat=false", "core.trustctime=true", "core.checkStat=default",
  "core.sparseCheckout=false", "core.untrackedCache=false", "core.compression=1", "core.quotePath=false",
  "apply.whitespace=nowarn", "apply.ignoreWhitespace=no", "submodule.recurse=false", "checkout.workers=0"]; // prettier-ignore

export type IndexPaths = Record<"files" | "links" | "repositories", string[]>;

/**
 * A git folder of Onus's own, outside the tree that it records. A fingerprint is the id of a tree in it.
 * It borrows the project's objects, and writes nothing to the project.
 */
export class TreeStore {
  private constructor(
    private readonly gitDir: string,
    readonly workTree: string,
    /** Of the project. */
    readonly layout: RepositoryLayout,
    private readonly indexFile: string = join(gitDir, "index"),
  ) {}

  static async create(gitDir: string, projectRoot: string): Promise<TreeStore> {
    const layout = await layoutOf(projectRoot);
    const { format, objects, excludeFile } = layout;
    await git(projectRoot, ["init", "--quiet", "--bare", "--template=", `--object-format=${format}`, gitDir]);
    await mkdir(join(gitDir, "info"));
    const excludes = existsSync(excludeFile) ? await readFile(excludeFile, "utf8") : "";
    await writeFile(join(gitDir, "info/exclude"), [excludes, ...RUNNER_CACHES, ...BOARD_STATE, ""].join("\n"));
    await writeFile(join(gitDir, "info/attributes"), RAW_BYTES);
    await writeFile(join(gitDir, "objects/info/alternates"), `${objects}\n`);
    return new TreeStore(gitDir, projectRoot, layout);
  }

  /** The same record, over another folder. Two that work at once each need an `index` of their own. */
  over(workTree: string, index?: string): TreeStore {
    return new TreeStore(this.gitDir, workTree, this.layout, index ? resolve(this.gitDir, index) : this.indexFile);
  }

  bytes(args: string[], input?: string | Uint8Array): Promise<Buffer> {
    const env = {
      GIT_DIR: this.gitDir,
      GIT_WORK_TREE: this.workTree,
      GIT_INDEX_FILE: this.indexFile,
      GIT_LITERAL_PATHSPECS: "1",
    };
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
    if (paths.length > 0) await this.run(["update-index", ...flags, "-z", "--stdin"], `${paths.join("\0")}\0`);
    return this.run(["write-tree", "--missing-ok"]);
  }

  /** The fingerprint of a whole source, by way of an empty index. It reads only the files whose hash or content it lacks. */
  async recordSource(listing: Listing, options: { keepContent: boolean }): Promise<string> {
    const known = await KnownHashes.load(this.workTree, this.layout.format, listing);
    if (known?.tree && (!options.keepContent || known.tree === this.layout.committed)) return known.tree;
    const versions = known?.versions ?? new Map<string, FileVersion>();
    const rows = Array.from(versions, ([path, { mode, blob }]) => `${mode} ${blob}\t${path}\0`);
    const [lacking] = await finishAll([
      options.keepContent ? this.lacking(Array.from(versions.values(), ({ blob }) => blob)) : new Set(),
      rows.length > 0 && this.enter(rows),
    ]);
    // An entry made from a hash alone has no times, so git reads its file if asked to.
    const unread = [...listing.files.keys()].filter(
      (path) => !versions.has(path) || lacking.has(versions.get(path)?.blob),
    );
    const tree = await this.record(unread, options);
    await known?.learn(() => this.entries(), tree);
    return tree;
  }

  private async lacking(blobs: readonly string[]): Promise<Set<string | undefined>> {
    if (blobs.length === 0) return new Set();
    const answers = await this.run(["cat-file", "--batch-check=", "--buffer"], blobs.join("\n"));
    return new Set(answers.match(/^\w+(?= missing$)/gm));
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

  /** The paths in a tree, or else in the index. */
  async paths(tree?: string): Promise<IndexPaths> {
    const listing = tree ? ["ls-tree", "-z", "-r", tree] : ["ls-files", "-z", "--stage"];
    const paths: IndexPaths = { files: [], links: [], repositories: [] };
    for (const row of fieldsOf(await this.run(listing))) {
      const kind = row.startsWith(LINK_MODE) ? "links" : row.startsWith(SUBMODULE_MODE) ? "repositories" : "files";
      paths[kind].push(row.slice(row.indexOf("\t") + 1));
    }
    return paths;
  }

  async changes(from: string, to: string): Promise<FileChange[]> {
    return parseChanges(await this.run([...LIST_CHANGES, from, to]));
  }

  /** Where the text files of a tree hold any of these, as whole words. */
  async grep(tree: string, words: readonly string[]): Promise<{ path: string; word: string }[]> {
    if (words.length === 0) return [];
    const flags = ["--no-color", "--no-line-number", "--no-column", "-zowIF"];
    const found = await this.run(["grep", ...flags, "-f", "-", tree], words.join("\n")).catch((error: unknown) => {
      if (error instanceof GitError && error.exitCode === 1) return "";
      throw error;
    });
    return [...found.matchAll(/^\w+:([^\0]+)\0(.*)$/gm)].map(([, path = "", word = ""]) => ({ path, word }));
  }

  /** The contents of blobs, by their ids. */
  async blobs(ids: readonly string[]): Promise<Map<string, Buffer>> {
    const output = await this.bytes(["cat-file", "--batch", "--buffer"], ids.map((id) => `${id}\n`).join(""));
    const contents = parseBatch(output);
    return new Map(
      ids.map((id, index) => {
        if (!contents[index]) throw new Error(`git has no blob ${id}.`);
        return [id, contents[index]];
      }),
    );
  }

  /** `tree` with some changes made to it. It has an index of its own, so any number can be made at once. */
  async treeWith(tree: string, changes: readonly FileChange[]): Promise<string> {
    const draft = this.over(this.workTree, `index-${randomUUID()}`);
    await draft.run(["read-tree", tree]);
    const rows = changes.map(({ path, before, after }) => `${after?.mode ?? 0} ${(after ?? before)?.blob}\t${path}\0`);
    await draft.enter(rows);
    return draft.run(["write-tree"]).finally(() => rm(draft.indexFile));
  }

  /** The patch that makes these changes, whose blobs the store must hold. */
  async diffOf(changes: readonly FileChange[]): Promise<Buffer> {
    const existing = changes.flatMap(({ path, before }) => (before ? { path, before: null, after: before } : []));
    const from = await this.treeWith("--empty", existing);
    return this.diff(from, await this.treeWith(from, changes));
  }

  diff(from: string, to: string): Promise<Buffer> {
    return this.bytes(["diff-tree", "-p", "--binary", "--no-renames", from, to]);
  }
}

export function withScratchStore<T>(projectRoot: string, work: (store: TreeStore) => Promise<T>): Promise<T> {
  return withTempFolder("onus-trees-", async (folder) => work(await TreeStore.create(folder, projectRoot)));
}

/** The fingerprint that a run would start from, were it to start now. */
export function fingerprintProject(projectRoot: string): Promise<string> {
  return withScratchStore(projectRoot, async (store) =>
    store.recordSource(await listSource(projectRoot), { keepContent: false }),
  );
}
