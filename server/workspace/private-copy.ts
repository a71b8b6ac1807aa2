import { cp, realpath, rm, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { assertDiskHadRoom } from "@/server/platform/disk-full";
import { InputError } from "@/server/platform/errors";
import { finishAll } from "@/server/platform/finish-all";
import { LINK_MODE, type FileChange } from "@/server/platform/git/file-change";
import { fieldsOf } from "@/server/platform/git/git";
import { isInside } from "@/server/platform/paths";
import type { CommandResult } from "@/server/platform/processes/command-result";
import { childEnvironment } from "@/server/platform/processes/environment";
import {
  runProcess,
  shellArgv,
  type ProcessOptions,
  type ProcessResult,
} from "@/server/platform/processes/run-process";
import { runWatched } from "@/server/platform/processes/run-watched";
import type { Sandbox } from "@/server/platform/sandbox/sandbox";
import { copyDependencies, redirectEnvironment } from "./copy-dependencies";
import { linkDependencies } from "./dependencies";
import { MissingContent } from "./missing-content";
import { applyPatch, fitPatch } from "./patch/apply-patch";
import { editablePythonPath } from "./python-path";
import type { Subfolder } from "./subfolder";
import type { IndexPaths, TreeStore } from "./tree-store";

/** What a copy's commands have beside its source. */
interface CopySetup {
  projectRoot: string;
  subfolder: Subfolder;
  /** Git-ignored folders of the project, which the copy links to through `lentRoot`. */
  dependencies: readonly string[];
  lentRoot: string;
  /** The `.git` that the copy gets afresh at each reset. */
  gitFolder: string;
  sandbox: Sandbox | null;
  signal: AbortSignal;
}

/** What commands have done to the tree since it was last fixed. */
export interface Drift {
  modified: string[];
  added: string[];
}

/** A folder in which a change is made and commands run, apart from the user's checkout. `SourceSnapshot` opens one. */
export class PrivateCopy {
  readonly missing: MissingContent;
  /** Of the tree that was last checked out. */
  private paths: IndexPaths = { files: [], links: [], repositories: [] };
  /** Python tells two versions of a file apart by their size and second, so each altered one gets a second long past. */
  private pythonSecond = 1_000_000_000;

  constructor(
    readonly store: TreeStore,
    /** The fingerprint before any change. */
    readonly original: string,
    private readonly setup: CopySetup,
  ) {
    this.missing = new MissingContent(setup.projectRoot, store, original);
  }

  get subfolder(): Subfolder {
    return this.setup.subfolder;
  }

  /** The copy of the repository. The paths of its store start here. */
  private get top(): string {
    return this.store.workTree;
  }

  /** The project's folder in the copy. Commands run here, and all other paths start here. */
  get root(): string {
    return join(this.top, this.subfolder.path);
  }

  private async commandTop(): Promise<string> {
    return (await this.setup.sandbox?.root()) ?? this.top;
  }

  /** The path by which commands know `root`, and print it. In the sandbox that is the project's own. */
  async commandRoot(): Promise<string> {
    return join(await this.commandTop(), this.subfolder.path);
  }

  /** Of the copy as a coder has left it. */
  async fingerprint(): Promise<string> {
    await this.store.run(["add", "--all"]);
    const [nested] = (await this.store.paths()).repositories;
    if (nested) throw new InputError(`The source cannot be fingerprinted: the change made ${nested} a git repository.`);
    return this.store.run(["write-tree"]);
  }

  /** Takes the fingerprint, and resets the copy to it. */
  async fixSource(): Promise<string> {
    const fingerprint = await this.fingerprint();
    await this.resetTo(fingerprint);
    return fingerprint;
  }

  /**
   * Leaves exactly the fingerprinted files, so that nothing git ignores can stand in for them. With `keepCaches`, what Go,
   * Python and cargo have compiled stays: they notice every `alter`, which a Makefile may not.
   */
  async resetTo(fingerprint: string, { keepCaches = false } = {}): Promise<void> {
    const { projectRoot, dependencies, lentRoot, gitFolder, sandbox } = this.setup;
    await rm(join(this.top, ".git"), { recursive: true, force: true });
    await finishAll([
      this.store.run(["read-tree", "--reset", "-u", fingerprint]),
      cp(gitFolder, join(this.top, ".git"), { recursive: true }),
      !keepCaches && sandbox?.reset(),
    ]);
    const crates = this.paths.files.filter((path) => /^([\w./-]+\/)?Cargo\.toml$/.test(path));
    const caches = ["__pycache__/", ...crates.map((path) => `/${path.replace(/Cargo\.toml$/, "target/")}`)];
    const kept = keepCaches ? caches.map((pattern) => `--exclude=${pattern}`) : [];
    [this.paths] = await finishAll([this.store.paths(), this.store.run(["clean", "-ffdxq", ...kept])]);
    // Last, since where a dependency goes depends on the source's folders.
    await linkDependencies({ projectRoot, copyRoot: this.top, lentRoot }, dependencies);
  }

  /** Gives files of the source other contents, which `undo` then keeps. For a copy that has just been reset. */
  async alter(files: ReadonlyMap<string, Uint8Array>): Promise<void> {
    this.pythonSecond += 1;
    for (const [path, content] of files) {
      await writeFile(join(this.root, path), content);
      if (/\.pyw?$/.test(path)) await utimes(join(this.root, path), this.pythonSecond, this.pythonSecond);
    }
    if (files.size > 0) await this.store.run(["update-index", "-z", "--stdin"], this.forGit([...files.keys()]));
  }

  /** Returns the fingerprint of the patched source. */
  async takePatch(patch: Uint8Array): Promise<string> {
    await applyPatch(this.store, await fitPatch(this.setup.projectRoot, patch), "--index");
    return this.fixSource();
  }

  files(): Promise<{ files: string[]; links: string[] }> {
    const own = (paths: string[]): string[] => this.fromGit(paths.filter((path) => this.subfolder.holds(path)));
    return Promise.resolve({ files: own(this.paths.files), links: own(this.paths.links) });
  }

  private fromGit(paths: readonly string[]): string[] {
    return paths.map((path) => this.subfolder.inProject(path));
  }

  private forGit(paths: readonly string[]): string {
    return paths.map((path) => this.subfolder.inRepository(path)).join("\0");
  }

  /** Links that the change points at anything but fingerprinted source. What lies behind them is not judged. */
  async escapingLinks(changes: readonly FileChange[]): Promise<string[]> {
    const links = changes.filter(({ after }) => after?.mode === LINK_MODE).map(({ path }) => path);
    if (links.length === 0) return [];
    const source = this.paths.files.map((path) => join(this.top, path));
    const targets = await Promise.all(links.map((path) => realpath(join(this.top, path)).catch(() => null)));
    return links.filter((_, index) => {
      const target = targets[index];
      return !target || !isInside(this.top, target) || !source.some((file) => isInside(target, file));
    });
  }

  async modified(): Promise<string[]> {
    // A refresh fails on any change. Otherwise it renews the index, so that git need not read the same files again.
    return this.store.run(["update-index", "--refresh"]).then(
      () => [],
      async () => this.fromGit(fieldsOf(await this.store.run(["ls-files", "-z", "--modified"]))),
    );
  }

  async added(): Promise<string[]> {
    return this.fromGit(fieldsOf(await this.store.run(["ls-files", "-z", "--others", "--exclude-standard"])));
  }

  async drift(): Promise<Drift> {
    const [modified, added] = await Promise.all([this.modified(), this.added()]);
    return { modified, added };
  }

  /** Puts the fingerprinted files back, and removes `added`. Other build output stays. */
  async undo({ modified, added }: Drift): Promise<void> {
    for (const path of added) await rm(join(this.root, path), { recursive: true, force: true });
    if (modified.length > 0)
      await this.store.run(["checkout-index", "--force", "--index", "-z", "--stdin"], this.forGit(modified));
  }

  private async processFor(command: string, timeoutSeconds: number, root: string): Promise<ProcessOptions> {
    const { projectRoot, dependencies, signal } = this.setup;
    const env = childEnvironment();
    const pythonPath = root === projectRoot ? [] : await editablePythonPath(projectRoot, root, dependencies);
    if (pythonPath.length > 0) env.PYTHONPATH = [...pythonPath, env.PYTHONPATH].filter(Boolean).join(":");
    return { argv: shellArgv(command), cwd: this.root, env, timeoutSeconds, signal };
  }

  async run(command: string, timeoutSeconds: number, shortenTo?: Promise<number>): Promise<CommandResult> {
    const { sandbox } = this.setup;
    const options = { ...(await this.processFor(command, timeoutSeconds, await this.commandTop())), shortenTo };
    const { outcome, ending, exitCode, output, durationMs } = await (sandbox?.run(options) ?? runProcess(options));
    if (outcome !== "PASSED") await assertDiskHadRoom(this.setup.gitFolder, output);
    return { command, outcome, ending, exitCode, output, durationMs, sandboxed: sandbox !== null };
  }

  /** Runs the operator's own agent outside the sandbox. It gets copies of the dependencies, which `resetTo` discards. */
  async runAgent(command: string, input: string, timeoutSeconds: number): Promise<ProcessResult> {
    const { projectRoot, dependencies, signal } = this.setup;
    const roots = { projectRoot, copyRoot: this.top };
    await copyDependencies(roots, dependencies, signal);
    const options = await this.processFor(command, timeoutSeconds, this.top);
    return runWatched({ ...options, env: redirectEnvironment(roots, dependencies, options.env), input });
  }
}
