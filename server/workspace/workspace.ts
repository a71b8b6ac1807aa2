import { cp, mkdir, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { InputError } from "@/server/base/errors";
import type { CommandResult } from "./command-result";
import { copyDependencies, redirectEnvironment } from "./copy-dependencies";
import { findDependencies, isInside, linkDependencies } from "./dependencies";
import { childEnvironment } from "./environment";
import { LINK_MODE, SUBMODULE_MODE, type FileChange } from "./file-change";
import { fieldsOf, git } from "./git";
import { Ledger } from "./ledger";
import { editablePythonPath } from "./python-path";
import { listSource, objectFolders } from "./repository";
import { runProcess, shellArgv, type ProcessOptions, type ProcessResult } from "./run-process";
import { runWatched } from "./run-watched";
import { NOTHING_MORE, type SandboxRequest } from "./sandbox/grants";
import { Sandbox } from "./sandbox/sandbox";
import { sandboxState } from "./sandbox/state";
import { assertNotStarved } from "./starved";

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

/** A failure waits for the others, which would otherwise still write to a folder that is being removed. */
async function finishAll(steps: readonly (Promise<unknown> | undefined)[]): Promise<void> {
  await Promise.allSettled(steps);
  await Promise.all(steps);
}

/** Makes, beside the copy, the git folder that it gets afresh at each reset. */
async function cloneRepository({ projectRoot, folder }: WorkspaceOptions): Promise<void> {
  const clone = join(folder, "clone");
  await git(folder, [
    "clone",
    "--quiet",
    "--shared",
    "--no-checkout",
    "--template=",
    "--origin=origin",
    projectRoot,
    clone,
  ]);
  // In the sandbox, the project's own path leads to the copy.
  await writeFile(join(clone, ".git/objects/info/alternates"), `${join(folder, "objects")}\n`);
  // With no remote, nothing that runs in the copy can push to the user's repository.
  await git(clone, ["config", "--remove-section", "remote.origin"]);
  await git(clone, ["read-tree", "HEAD"]).catch(() => git(clone, ["read-tree", "--empty"]));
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
  ) {}

  static async open(options: WorkspaceOptions): Promise<Workspace> {
    const { projectRoot, folder } = options;
    const root = join(folder, "copy", basename(projectRoot));
    await mkdir(root, { recursive: true });
    await symlink(projectRoot, join(folder, "lent"));
    const [ledger, listing, dependencies, [objects, ...borrowed], state] = await Promise.all([
      Ledger.create(join(folder, "ledger"), projectRoot),
      listSource(projectRoot),
      findDependencies(projectRoot, options.ignoredDependencies),
      objectFolders(projectRoot),
      sandboxState(),
    ]);
    await symlink(objects, join(folder, "objects"));
    const lent = [
      ...dependencies.map((path) => ({ source: join(projectRoot, path), at: join(folder, "lent", path) })),
      { source: objects, at: join(folder, "objects") },
      ...borrowed.map((source) => ({ source, at: source })),
    ];
    const request = options.sandbox ?? NOTHING_MORE;
    const layout = { projectRoot, copyRoot: root, scratch: join(folder, "scratch"), lent, request };
    const sandbox = state.kind === "ON" ? new Sandbox(layout) : null;
    await ledger.ignore(dependencies);
    // The checkout of a git URL goes with the run's folder, so its hashes would never be asked for again.
    const base = await (isInside(folder, projectRoot)
      ? ledger.record([...listing.files.keys()], { keepContent: true })
      : ledger.recordSource(listing, { keepContent: true }));
    const workspace = new Workspace(options, ledger.over(root), dependencies, sandbox, base);
    await finishAll([
      workspace.ledger.run(["checkout-index", "--all", "--index", "--force"]),
      cloneRepository(options),
      sandbox?.prepare(),
    ]);
    await workspace.furnish();
    return workspace;
  }

  get root(): string {
    return this.ledger.workTree;
  }

  /** The path by which commands know the copy, and print it. In the sandbox that is the project's own. */
  async commandRoot(): Promise<string> {
    return (await this.sandbox?.root()) ?? this.root;
  }

  /** Gives the copy what commands expect beside the source: a repository of its own, and installed dependencies. */
  private async furnish(): Promise<void> {
    const { projectRoot, folder } = this.options;
    const gitDir = join(this.root, ".git");
    await rm(gitDir, { recursive: true, force: true });
    await cp(join(folder, "clone/.git"), gitDir, { recursive: true });
    await linkDependencies({ projectRoot, copyRoot: this.root, lentRoot: join(folder, "lent") }, this.dependencies);
  }

  /** Takes the fingerprint of the copy as a coder left it. */
  async fingerprint(): Promise<string> {
    await this.ledger.run(["add", "--all"]);
    const nested = [...(await this.ledger.entries())].find(([, { mode }]) => mode === SUBMODULE_MODE);
    if (nested)
      throw new InputError(`The source cannot be fingerprinted: the change made ${nested[0]} a git repository.`);
    return this.ledger.run(["write-tree"]);
  }

  /** Leaves exactly the fingerprinted files, so that nothing git ignores can stand in for them. */
  async resetTo(fingerprint: string): Promise<void> {
    await this.ledger.run(["read-tree", "--reset", "-u", fingerprint]);
    await this.ledger.run(["clean", "-ffdxq"]);
    await this.sandbox?.reset();
    await this.furnish();
  }

  async files(): Promise<{ files: string[]; links: string[] }> {
    const entries = [...(await this.ledger.entries())];
    const paths = (links: boolean): string[] =>
      entries.filter(([, { mode }]) => (mode === LINK_MODE) === links).map(([path]) => path);
    return { files: paths(false), links: paths(true) };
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
    // git reads again each file that is no older than the index, until a refresh renews it. That fails on any change.
    return this.ledger.run(["update-index", "--refresh"]).then(
      () => [],
      async () => fieldsOf(await this.ledger.run(["ls-files", "-z", "--modified"])),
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
    const options = await this.processFor(command, timeoutSeconds, await this.commandRoot());
    const result = await (this.sandbox?.run(options) ?? runProcess(options));
    await assertNotStarved(result, this.options.folder);
    const { outcome, ending, exitCode, output, durationMs } = result;
    return { command, outcome, ending, exitCode, output, durationMs, sandboxed: this.sandbox !== null };
  }

  /** Runs the operator's own agent outside the sandbox. It gets copies of the dependencies, which `resetTo` discards. */
  async runAgent(command: string, input: string, timeoutSeconds: number): Promise<ProcessResult> {
    const roots = { projectRoot: this.options.projectRoot, copyRoot: this.root };
    await copyDependencies(roots, this.dependencies, this.options.signal);
    const options = await this.processFor(command, timeoutSeconds, this.root);
    return runWatched({ ...options, env: redirectEnvironment(roots, this.dependencies, options.env), input });
  }
}

export { removeFolder as removeWorkspace } from "./remove-folder";
