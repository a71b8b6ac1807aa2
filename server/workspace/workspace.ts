import { realpath, rm } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@/server/base/errors";
import { finishAll } from "@/server/base/finish-all";
import type { CommandResult } from "./command-result";
import { isInside, linkDependencies } from "./dependencies";
import { childEnvironment } from "./environment";
import { LINK_MODE, type FileChange } from "./file-change";
import { fillCopy } from "./fill-copy";
import { fieldsOf } from "./git";
import type { IndexPaths, Ledger } from "./ledger";
import { MissingContent } from "./missing-content";
import { renewRepository } from "./own-repository";
import { applyPatch, fitPatch } from "./patch/apply-patch";
import { editablePythonPath } from "./python-path";
import { runProcess, shellArgv, type ProcessOptions, type ProcessResult } from "./run-process";
import type { SandboxRequest } from "./sandbox/grants";
import type { Sandbox } from "./sandbox/sandbox";
import { assertNotStarved } from "./starved";
import type { WriteWatch } from "./write-watch";

export interface WorkspaceOptions {
  projectRoot: string;
  /** Made by `open`; the caller removes it with `removeWorkspace`. */
  folder: string;
  ignoredDependencies: readonly string[];
  sandbox?: SandboxRequest;
  signal: AbortSignal;
}

/** What commands have done to the tree since it was last fixed. */
export interface Drift {
  modified: string[];
  added: string[];
}

function assertNoRepository({ repositories: [nested] }: IndexPaths): void {
  if (nested) throw new InputError(`The source cannot be fingerprinted: the change made ${nested} a git repository.`);
}

/** A run's private copy of a project, uncommitted edits included. */
export class Workspace {
  private constructor(
    private readonly options: WorkspaceOptions,
    readonly ledger: Ledger,
    private readonly dependencies: string[],
    private readonly sandbox: Sandbox | null,
    /** The fingerprint before any change. */
    readonly base: string,
    /** Of the tree that was last checked out or fingerprinted. */
    private paths: IndexPaths,
    private readonly watch: WriteWatch,
    readonly missing: MissingContent = new MissingContent(options.projectRoot, ledger, base),
  ) {}

  static async open(options: WorkspaceOptions): Promise<Workspace> {
    const { ledger, dependencies, sandbox, base, paths, watch } = await fillCopy(options);
    const workspace = new Workspace(options, ledger, dependencies, sandbox, base, paths, watch);
    await workspace.link();
    return workspace;
  }

  get root(): string {
    return this.ledger.workTree;
  }

  /** For making trees. Through `ledger`, git would forget the files' times, and the next reset would write them all. */
  get drafts(): Ledger {
    return this.ledger.over(this.root, "draft-index");
  }

  /** The path by which commands know the copy, and print it. In the sandbox that is the project's own. */
  async commandRoot(): Promise<string> {
    return (await this.sandbox?.root()) ?? this.root;
  }

  /** The last step in making a copy ready. Where a dependency goes depends on the source's folders. */
  private async link(): Promise<void> {
    const { projectRoot, folder } = this.options;
    await linkDependencies({ projectRoot, copyRoot: this.root, lentRoot: join(folder, "lent") }, this.dependencies);
    this.watch.markClean();
  }

  /** Takes the fingerprint of the copy as a coder left it. */
  async fingerprint(): Promise<string> {
    this.watch.markUsed();
    await this.ledger.run(["add", "--all"]);
    this.paths = await this.ledger.paths();
    assertNoRepository(this.paths);
    return this.ledger.run(["write-tree"]);
  }

  /** Leaves exactly the fingerprinted files, so that nothing git ignores can stand in for them. */
  resetTo(fingerprint: string): Promise<void> {
    this.watch.markUsed();
    return this.switchTo(fingerprint);
  }

  /** A quicker `resetTo`, for a copy to which nothing has written since its last reset except through `run`. */
  async switchTo(fingerprint: string): Promise<void> {
    await finishAll([
      this.watch.spare(() => this.ledger.run(["read-tree", "--reset", "-u", fingerprint])),
      this.sandbox?.reset(),
      renewRepository(this.options.folder, this.root),
    ]);
    await this.tidy();
  }

  /** Patches a copy in which nothing has run, and leaves it as `resetTo` would. Returns its fingerprint. */
  async takePatch(patch: Uint8Array): Promise<string> {
    const fitted = await fitPatch(this.options.projectRoot, patch);
    await this.watch.spare(() => applyPatch(this.ledger, fitted, "--index"));
    const [differing] = await finishAll([
      this.watch.spare(() => this.ledger.run(["diff-files", "--name-only"])),
      this.tidy(),
    ]);
    assertNoRepository(this.paths);
    if (differing === "") return this.watch.spare(() => this.ledger.run(["write-tree"]));
    // Where letter case makes two of the patch's paths one file, what is on disk counts.
    const found = await this.fingerprint();
    await this.resetTo(found);
    return found;
  }

  private async tidy(): Promise<void> {
    [this.paths] = await finishAll([this.ledger.paths(), this.ledger.run(["clean", "-ffdxq"])]);
    await this.link();
  }

  files(): Promise<{ files: string[]; links: string[] }> {
    return Promise.resolve({ files: [...this.paths.files], links: [...this.paths.links] });
  }

  /** Links that the change points at anything but fingerprinted source. What lies behind them is not judged. */
  async escapingLinks(changes: readonly FileChange[]): Promise<string[]> {
    const links = changes.filter(({ after }) => after?.mode === LINK_MODE).map(({ path }) => path);
    if (links.length === 0) return [];
    const source = (await this.files()).files.map((path) => join(this.root, path));
    const targets = await Promise.all(links.map((path) => realpath(join(this.root, path)).catch(() => null)));
    return links.filter((_, index) => {
      const target = targets[index];
      return !target || !isInside(this.root, target) || !source.some((file) => isInside(target, file));
    });
  }

  async modified(): Promise<string[]> {
    // A refresh fails on any change. Otherwise it renews the index, so that git need not read the same files again.
    return this.watch.modified(Object.values(this.paths).flat(), () =>
      this.ledger.run(["update-index", "--refresh"]).then(
        () => [],
        async () => fieldsOf(await this.ledger.run(["ls-files", "-z", "--modified"])),
      ),
    );
  }

  async added(): Promise<string[]> {
    return fieldsOf(await this.ledger.run(["ls-files", "-z", "--others", "--exclude-standard"]));
  }

  async drift(): Promise<Drift> {
    const [modified, added] = await Promise.all([this.modified(), this.added()]);
    return { modified, added };
  }

  /** Puts the fingerprinted files back, and removes `added`. Other build output stays. */
  async undo({ modified, added }: Drift): Promise<void> {
    for (const path of added) await rm(join(this.root, path), { recursive: true, force: true });
    if (modified.length > 0)
      await this.ledger.run(["checkout-index", "--force", "--index", "-z", "--stdin"], modified.join("\0"));
  }

  private async processFor(command: string, timeoutSeconds: number, root: string): Promise<ProcessOptions> {
    const { projectRoot, signal } = this.options;
    const env = childEnvironment();
    const pythonPath = root === projectRoot ? [] : await editablePythonPath(projectRoot, root, this.dependencies);
    if (pythonPath.length > 0) env.PYTHONPATH = [...pythonPath, env.PYTHONPATH].filter(Boolean).join(":");
    return { argv: shellArgv(command), cwd: this.root, env, timeoutSeconds, signal };
  }

  async run(command: string, timeoutSeconds: number): Promise<CommandResult> {
    this.watch.markUsed();
    const options = await this.processFor(command, timeoutSeconds, await this.commandRoot());
    const result = await (this.sandbox?.run(options) ?? runProcess(options));
    await assertNotStarved(result, this.options.folder);
    const { outcome, ending, exitCode, output, durationMs } = result;
    return { command, outcome, ending, exitCode, output, durationMs, sandboxed: this.sandbox !== null };
  }

  /** Runs the operator's own agent outside the sandbox. It gets copies of the dependencies, which `resetTo` discards. */
  async runAgent(command: string, input: string, timeoutSeconds: number): Promise<ProcessResult> {
    this.watch.markUsed();
    // Few runs have an agent, and these are slow to load.
    const { copyDependencies, redirectEnvironment } = await import("./copy-dependencies");
    const { runWatched } = await import("./run-watched");
    const roots = { projectRoot: this.options.projectRoot, copyRoot: this.root };
    await copyDependencies(roots, this.dependencies, this.options.signal);
    const options = await this.processFor(command, timeoutSeconds, this.root);
    return runWatched({ ...options, env: redirectEnvironment(roots, this.dependencies, options.env), input });
  }
}

export { removeFolder as removeWorkspace } from "./remove-folder";
