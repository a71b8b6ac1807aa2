import { symlink } from "node:fs/promises";
import { join } from "node:path";
import { finishAll } from "@/server/base/finish-all";
import { findDependencies } from "./dependencies";
import type { Ledger } from "./ledger";
import { cloneRepository, renewRepository } from "./own-repository";
import { objectFolders } from "./repository";
import { NOTHING_MORE } from "./sandbox/grants";
import { Sandbox } from "./sandbox/sandbox";
import { sandboxState } from "./sandbox/state";
import type { WorkspaceOptions } from "./workspace";

/** What a copy's commands have beside its source. */
export interface Surroundings {
  dependencies: string[];
  sandbox: Sandbox | null;
}

export async function prepareSurroundings(options: WorkspaceOptions, copy: Ledger): Promise<Surroundings> {
  const { projectRoot, folder, sandbox: request = NOTHING_MORE } = options;
  const [dependencies, [objects, ...borrowed], state] = await finishAll([
    findDependencies(projectRoot, options.ignoredDependencies),
    objectFolders(projectRoot, copy.layout),
    sandboxState(),
    symlink(projectRoot, join(folder, "lent")),
  ]);
  await symlink(objects, join(folder, "objects"));
  const lent = [
    ...dependencies.map((path) => ({ source: join(projectRoot, path), at: join(folder, "lent", path) })),
    { source: objects, at: join(folder, "objects") },
    ...borrowed.map((source) => ({ source, at: source })),
  ];
  const layout = { projectRoot, copyRoot: copy.workTree, scratch: join(folder, "scratch"), lent, request };
  const sandbox = state.kind === "ON" ? new Sandbox(layout) : null;
  await finishAll([
    cloneRepository(projectRoot, folder).then(() => renewRepository(folder, copy.workTree)),
    sandbox?.prepare(),
  ]);
  return { dependencies, sandbox };
}
