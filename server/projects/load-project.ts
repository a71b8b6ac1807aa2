import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import { digestOf } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { isInside } from "@/server/platform/paths";
import { assertProjectFolder, confinedFile } from "@/server/platform/roots";
import { gatherFrom, realDisk, type Disk } from "@/server/standards/bundle/from-disk";
import type { Standard } from "@/server/standards/standard";
import { ingestStandard, StillReading, type IngestOptions } from "@/server/standards/store/ingests";
import { loadStandardWith } from "@/server/standards/store/standards";
import { readCitations, type Citations, type Citing } from "./annotations/citations";
import { withAnnotatedRules } from "./annotations/rules";
import { checkoutSource, commitSource, type Source } from "./annotations/sources";
import type { Bindings } from "./config/bindings";
import { CONFIG_FILE, heedsAnnotations } from "./config/config";
import { resolveBindings } from "./config/resolve-bindings";
import type { Library } from "./config/resolve-name";
import { resolvePackage } from "./config/work-packages";
import { readGoverning, type Governing } from "./governing";
import { readOrigins } from "./origins";
import type { Project } from "./project";

/** A screen waits this long for a standard that is read on first use, and then shows its progress. */
const SCREEN_PATIENCE_MS = 2000;

/** A project's `onus.json`, with what it names looked up. */
export interface LoadedProject extends Project, Governing, Library {
  /** With their corrections. */
  standards: Standard[];
  /** Bound standards that could not be loaded. Nothing is judged while there is one. */
  unavailable: { id: string; message: string; reading: boolean }[];
  /** Where its standards look for their includes, from its folder. */
  included: string[];
  bindings: Bindings;
  /** Null where annotations are not rules, so that a run need not read them. */
  citations: Citations | null;
  /** On work packages with a name that binds nothing. */
  cautions: string[];
}

/** Where the governing files are read: the folder of `onus.json` and the corrections, and each standard's files. */
export interface GoverningFiles {
  folder: string;
  /** Set where they are those of a commit. */
  commit?: string;
  /** Where the annotations are read, if not in that commit or the checkout. */
  source?: Source;
  /** The disk as it was then, given the disk as it is. */
  asItWas?: (now: Disk) => Disk;
}

async function loadBound(
  root: string,
  files: GoverningFiles,
  { id, revision, path, columns, corrections }: Governing["bound"][number],
  actor: string,
  options: IngestOptions,
): Promise<{ standard: Standard; included: string[] }> {
  const load = (): Promise<Standard> => loadStandardWith({ id, revision }, corrections, options);
  if (path === undefined) return { standard: await load(), included: [] };
  const place = resolve(root, path);
  // The change would be an edit of its own standard.
  if (isInside(place, root))
    throw new InputError(
      `The path of ${id} in ${CONFIG_FILE} holds the whole project. Give the standard a folder of its own.`,
    );
  const now = realDisk(`The file of ${id} ${revision},`, (each) => confinedFile(root, each));
  const { fileName, bytes, sought } = await gatherFrom(files.asItWas?.(now) ?? now, [place]);
  await ingestStandard(
    { id, revision, fileName: fileName === place ? path : fileName, bytes, columns, actor },
    options,
  );
  return { standard: await load(), included: sought.map((each) => relative(root, each)) };
}

export async function loadProject(
  project: Project,
  actor: string,
  options: IngestOptions = { patienceMs: SCREEN_PATIENCE_MS },
  files: GoverningFiles = { folder: project.folder },
): Promise<LoadedProject> {
  const { folder: root } = project;
  assertProjectFolder(root);
  if (!existsSync(root)) throw new InputError(`The project's folder ${root} no longer exists.`);
  const governing = await readGoverning(files.folder);
  const loaded: Awaited<ReturnType<typeof loadBound>>[] = [];
  const unavailable: LoadedProject["unavailable"] = [];
  for (const bound of governing.bound) {
    try {
      loaded.push(await loadBound(root, files, bound, actor, options));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unavailable.push({ id: bound.id, message: error.message, reading: error instanceof StillReading });
    }
  }
  const [standards, included] = [loaded.map((each) => each.standard), loaded.flatMap((each) => each.included)];
  const source = files.source ?? (files.commit ? commitSource(project, files.commit) : checkoutSource(project));
  const citations = await rulingCitations({ ...project, ...governing, standards }, source);
  return governedBy({ ...project, standards, included, unavailable, citations }, governing, actor, files.commit);
}

export async function rulingCitations(project: Citing, source: Source): Promise<LoadedProject["citations"]> {
  return heedsAnnotations(project.config) ? readCitations(project, source) : null;
}

/** The project under these settings, which must bind the standards that it has loaded. */
export async function governedBy(
  project: Project & Pick<LoadedProject, "standards" | "included" | "unavailable" | "citations">,
  governing: Governing,
  actor: string,
  commit?: string,
): Promise<LoadedProject> {
  const [{ folder: root, standards, citations }, { config }] = [project, governing];
  const origins = await readOrigins({ ...governing, root, standards, commit }, actor);
  const written = resolveBindings(config, standards, origins);
  const annotated = citations && heedsAnnotations(config) ? withAnnotatedRules(written, config, citations) : null;
  const cautions = Object.keys(config.work_packages).flatMap(
    (key) => resolvePackage({ standards, origins }, config, key).problem ?? [],
  );
  const digest = digestWith(standards, governing);
  return {
    ...project,
    ...governing,
    digest: annotated?.digest ? digestOf([digest, annotated.digest]) : digest,
    origins,
    bindings: annotated?.bindings ?? written,
    cautions,
  };
}

/** They are read now for a project whose annotations are not rules. */
export async function citationsOf(project: LoadedProject): Promise<Citations> {
  return project.citations ?? readCitations(project, checkoutSource(project));
}

export async function loadProjectToJudge(
  given: Project,
  actor: string,
  files?: GoverningFiles,
): Promise<LoadedProject> {
  const project = await loadProject(given, actor, {}, files);
  const [first] = project.unavailable;
  if (first) throw new InputError(first.message);
  return project;
}

/** A verdict goes stale when a later edition of the extraction reads its standard otherwise. */
function digestWith(standards: readonly Standard[], { digest }: Governing): string {
  const editions = standards.map(({ document }) => document.changedInEdition ?? 1);
  return editions.some((edition) => edition > 1) ? digestOf([digest, editions]) : digest;
}
