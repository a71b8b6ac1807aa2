import { mkdir, symlink, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { finishAll } from "@/server/platform/finish-all";
import { git } from "@/server/platform/git/git";
import { objectFolders } from "@/server/platform/git/repository";
import { isInside } from "@/server/platform/paths";
import { NOTHING_MORE, type SandboxRequest } from "@/server/platform/sandbox/grants";
import type { Layout } from "@/server/platform/sandbox/mounts";
import { Sandbox } from "@/server/platform/sandbox/sandbox";
import { sandboxState } from "@/server/platform/sandbox/state";
import { findDependencies } from "./dependencies";
import { digestDependencies } from "./dependency-digest";
import { listSource } from "./list-source";
import { PrivateCopy } from "./private-copy";
import { Subfolder } from "./subfolder";
import { TreeStore } from "./tree-store";

export interface SnapshotOptions {
  /** Of the repository. */
  projectRoot: string;
  subfolder?: Subfolder;
  /** Where the snapshot and its copies go. The caller removes it. */
  folder: string;
  ignoredDependencies: readonly string[];
  sandbox?: SandboxRequest;
  signal: AbortSignal;
}

async function recordSource(store: TreeStore, folder: string): Promise<string> {
  const listing = await listSource(store.workTree);
  // The checkout of a git URL goes with the run's folder, so its hashes would never be asked for again.
  return isInside(folder, store.workTree)
    ? store.record([...listing.files.keys()], { keepContent: true })
    : store.recordSource(listing, { keepContent: true });
}

/** Makes the `.git` that each copy gets, so that commands can ask git about the project. */
async function cloneHistory(projectRoot: string, clone: string, objects: string): Promise<void> {
  const flags = ["--quiet", "--shared", "--no-checkout", "--template=", "--origin=origin"];
  await git(projectRoot, ["clone", ...flags, projectRoot, clone]);
  // In the sandbox, the project's own path leads to the copy.
  await writeFile(join(clone, ".git/objects/info/alternates"), `${objects}\n`);
  // With no remote, nothing that runs in the copy can push to the user's repository.
  await git(clone, ["config", "--remove-section", "remote.origin"]);
  await git(clone, ["read-tree", "HEAD"]).catch(() => git(clone, ["read-tree", "--empty"]));
}

/** A project's source as a run found it, uncommitted edits included. Any number of private copies can be opened from it. */
export class SourceSnapshot {
  private copies = 0;

  private constructor(
    private readonly options: SnapshotOptions,
    /** Holds this tree and those made from it. Its index is no copy's. */
    readonly store: TreeStore,
    readonly fingerprint: string,
    private readonly dependencies: readonly string[],
    readonly dependencyDigest: string,
    /** Null where there is no sandbox. */
    private readonly lent: Layout["lent"] | null,
  ) {}

  static async take(options: SnapshotOptions): Promise<SourceSnapshot> {
    const { projectRoot, folder } = options;
    await mkdir(folder, { recursive: true });
    const store = await TreeStore.create(join(folder, "trees"), projectRoot);
    const [objects, ...borrowed] = await objectFolders(projectRoot, store.layout);
    await finishAll([symlink(projectRoot, join(folder, "lent")), symlink(objects, join(folder, "objects"))]);
    const [fingerprint, dependencies, sandbox] = await finishAll([
      recordSource(store, folder),
      findDependencies(projectRoot, options.ignoredDependencies, options.subfolder),
      sandboxState(),
      cloneHistory(projectRoot, join(folder, "clone"), join(folder, "objects")),
    ]);
    const [digest] = await finishAll([digestDependencies(projectRoot, dependencies), store.ignore(dependencies)]);
    const lent = [
      ...dependencies.map((path) => ({ source: join(projectRoot, path), at: join(folder, "lent", path) })),
      { source: objects, at: join(folder, "objects") },
      ...borrowed.map((source) => ({ source, at: source })),
    ];
    return new SourceSnapshot(options, store, fingerprint, dependencies, digest, sandbox.kind === "ON" ? lent : null);
  }

  /** Takes this one's place, with the `tree` of a commit as its source. No copy may have been opened yet. */
  async movedTo(commit: string, tree: string): Promise<SourceSnapshot> {
    const clone = join(this.options.folder, "clone");
    await git(clone, ["update-ref", "--no-deref", "HEAD", commit]);
    await git(clone, ["read-tree", "HEAD"]);
    return new SourceSnapshot(this.options, this.store, tree, this.dependencies, this.dependencyDigest, this.lent);
  }

  get subfolder(): Subfolder {
    return this.options.subfolder ?? new Subfolder();
  }

  get signal(): AbortSignal {
    return this.options.signal;
  }

  /** Whether commands in two copies share no port, file or service. */
  get areCopiesIsolated(): boolean {
    return this.lent !== null && !this.options.sandbox?.network;
  }

  /** A copy that holds `tree`, with an index, a sandbox and caches of its own. */
  async openCopy(tree: string = this.fingerprint, signal: AbortSignal = this.signal): Promise<PrivateCopy> {
    const { projectRoot, folder, sandbox: request = NOTHING_MORE } = this.options;
    const own = join(folder, `copy-${(this.copies += 1)}`);
    const copyRoot = join(own, "source", basename(projectRoot));
    await mkdir(copyRoot, { recursive: true });
    const layout = this.lent && {
      projectRoot,
      copyRoot,
      subfolder: this.subfolder.path,
      runFolder: folder,
      scratch: join(own, "scratch"),
      lent: this.lent,
      request,
    };
    const copy = new PrivateCopy(this.store.over(copyRoot, join(own, "index")), this.fingerprint, {
      projectRoot,
      subfolder: this.subfolder,
      dependencies: this.dependencies,
      lentRoot: join(folder, "lent"),
      gitFolder: join(folder, "clone/.git"),
      sandbox: layout && new Sandbox(layout),
      signal,
    });
    await copy.resetTo(tree);
    return copy;
  }
}
