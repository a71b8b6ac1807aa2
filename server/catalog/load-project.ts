import { existsSync } from "node:fs";
import { InputError } from "@/server/base/errors";
import { readUserFile } from "@/server/base/read-file";
import { assertProjectFolder, confinedFile } from "@/server/base/roots";
import { resolveBindings, type Bindings } from "@/server/projects/bindings";
import { cautionOnLabels } from "@/server/projects/carry-over";
import { entriesOf, packageProblem } from "@/server/projects/entries";
import { MAX_STANDARD_BYTES } from "@/server/standards/limits";
import type { Standard } from "@/server/standards/standard";
import { readGoverning, type Governing } from "./governing";
import { ingestStandard, StillReading, type IngestOptions } from "./ingests";
import { listStandards, loadStandardWith, loadStoredStandard } from "./standards";

/** A screen waits this long for a standard that is read on first use, and then shows its progress. */
const SCREEN_PATIENCE_MS = 2000;

/** A project's `onus.json`, with what it names looked up. */
export interface LoadedProject extends Governing {
  root: string;
  /** With their corrections. */
  standards: Standard[];
  /** Bound standards that could not be loaded. Nothing is judged while there is one. */
  unavailable: { id: string; message: string; reading: boolean }[];
  bindings: Bindings;
  /** On entries that may have been written for another revision than the one that is bound. */
  cautions: string[];
}

/** Where the governing files are read: the folder of `onus.json` and the corrections, and each standard's file. */
export interface GoverningFiles {
  folder: string;
  locate(path: string): Promise<string> | string;
}

async function loadBound(
  files: GoverningFiles,
  { id, revision, path, columns, corrections }: Governing["bound"][number],
  actor: string,
  options: IngestOptions,
): Promise<Standard> {
  if (path !== undefined) {
    const bytes = await readUserFile(await files.locate(path), `The file of ${id} ${revision},`, MAX_STANDARD_BYTES);
    await ingestStandard({ id, revision, fileName: path, bytes, columns, actor }, options);
  }
  return loadStandardWith({ id, revision }, corrections);
}

export async function loadProject(
  root: string,
  actor: string,
  options: IngestOptions = { patienceMs: SCREEN_PATIENCE_MS },
  files: GoverningFiles = { folder: root, locate: (path) => confinedFile(root, path) },
): Promise<LoadedProject> {
  assertProjectFolder(root);
  if (!existsSync(root)) throw new InputError(`The project's folder ${root} no longer exists.`);
  const governing = await readGoverning(files.folder);
  const standards: Standard[] = [];
  const unavailable: LoadedProject["unavailable"] = [];
  for (const bound of governing.bound) {
    try {
      standards.push(await loadBound(files, bound, actor, options));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unavailable.push({ id: bound.id, message: error.message, reading: error instanceof StillReading });
    }
  }
  const [bindings, cautions] = [resolveBindings(governing.config, standards), await cautionsOn(governing, standards)];
  return { ...governing, root, standards, unavailable, bindings, cautions };
}

export async function loadProjectToJudge(root: string, actor: string, files?: GoverningFiles): Promise<LoadedProject> {
  const project = await loadProject(root, actor, {}, files);
  const [first] = project.unavailable;
  if (first) throw new InputError(first.message);
  return project;
}

async function cautionsOn({ config }: Governing, standards: readonly Standard[]): Promise<string[]> {
  const cautions = Object.keys(config.work_packages).map((key) => packageProblem(config, key));
  const stored = entriesOf(config).some(({ revision }) => revision === undefined) ? await listStandards() : [];
  for (const standard of standards) {
    const revisions = stored.filter(({ id }) => id === standard.id);
    const earlier = revisions[revisions.findIndex(({ revision }) => revision === standard.revision) - 1];
    if (!earlier) continue;
    cautions.push(cautionOnLabels(config, await loadStoredStandard(standard), await loadStoredStandard(earlier)));
  }
  return cautions.filter((caution) => caution !== null);
}
