import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "@/server/base/errors";
import { readUserFile } from "@/server/base/read-file";
import { resolveBindings, type Bindings } from "@/server/projects/bindings";
import type { BoundStandard, ProjectConfig } from "@/server/projects/config";
import { readConfigFile } from "@/server/projects/config-file";
import { MAX_STANDARD_BYTES } from "@/server/standards/read-standard";
import type { Standard } from "@/server/standards/standard";
import { addStandard, loadStandard } from "./standards";

/** A project's `onus.json`, with what it names looked up. */
export interface LoadedProject {
  root: string;
  config: ProjectConfig;
  version: string;
  standards: Standard[];
  /** Bound standards that could not be loaded. Nothing is judged while there is one. */
  unavailable: { id: string; message: string }[];
  bindings: Bindings;
}

async function loadBound(root: string, { id, revision, path }: BoundStandard, actor: string): Promise<Standard> {
  if (path !== undefined) {
    const bytes = await readUserFile(resolve(root, path), `The file of ${id} ${revision},`, MAX_STANDARD_BYTES);
    await addStandard({ id, revision, fileName: path, bytes, actor });
  }
  return loadStandard({ id, revision });
}

export async function loadProject(root: string, actor: string): Promise<LoadedProject> {
  if (!existsSync(root)) throw new InputError(`The project's folder ${root} no longer exists.`);
  const { config, version } = await readConfigFile(root);
  const standards: Standard[] = [];
  const unavailable: LoadedProject["unavailable"] = [];
  for (const bound of config.standards) {
    try {
      standards.push(await loadBound(root, bound, actor));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unavailable.push({ id: bound.id, message: error.message });
    }
  }
  return { root, config, version, standards, unavailable, bindings: resolveBindings(config, standards) };
}

export async function loadProjectToJudge(root: string, actor: string): Promise<LoadedProject> {
  const project = await loadProject(root, actor);
  const [first] = project.unavailable;
  if (first) throw new InputError(first.message);
  return project;
}
