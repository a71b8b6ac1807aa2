import { mkdir, readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { groupBy } from "@/server/platform/collections";
import { decodeText } from "@/server/platform/decode";
import { sha256 } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { homeFolder } from "@/server/platform/folders";
import { git, gitBytes, GitError, parseBatch } from "@/server/platform/git/git";
import { isInside } from "@/server/platform/paths";
import { isSameStandard, type StandardRef } from "@/server/standards/provision-ref";
import type { Standard } from "@/server/standards/standard";
import { ingestStandard } from "@/server/standards/store/ingests";
import { listStandards, loadStandardWith, standardSummary } from "@/server/standards/store/standards";
import { boundStandardSchema, CONFIG_FILE, type BoundStandard, type ProjectConfig } from "./config/config";
import { valueAt } from "./config/config-file";
import { entriesOf, looseKeyOf } from "./config/entries";
import { parseConfig } from "./config/parse-config";
import type { Source } from "./config/resolve-name";
import { combinedCorrections, type Governing } from "./governing";

// An entry that was written by hand need not say which standard it is for, and `standards` can be edited by hand.
// What was bound when it was written is known from the file's commits, and from what Onus has read in the file before.

const MAX_COMMITS = 100;
/** A partial clone would fetch each old version by itself. */
const OFFLINE = { GIT_ALLOW_PROTOCOL: "none" };

/** `commit` is the last that bound them. */
const originSchema = z.object({ standards: z.array(boundStandardSchema), commit: z.string().optional() });
type Origin = z.infer<typeof originSchema>;
const notesSchema = z.array(originSchema.extend({ names: z.array(z.string()) }));

function looseKeysOf(config: ProjectConfig): Set<string> {
  return new Set(entriesOf(config).flatMap((entry) => entry.names.flatMap((name) => looseKeyOf(entry, name) ?? [])));
}

function setOf(standards: readonly StandardRef[]): string {
  return JSON.stringify(standards.map(({ id, revision }) => `${id} ${revision}`).sort());
}

/** Null for bad input, and where git cannot say. */
async function unlessUnreadable<T>(read: () => T | Promise<T>): Promise<T | null> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof InputError || error instanceof GitError) return null;
    throw error;
  }
}

/** Newest first, and back to where the file was last missing. */
async function versionsOf(root: string, tip: string): Promise<{ commit: string; source: string }[]> {
  const log = ["rev-list", "--first-parent", `--max-count=${MAX_COMMITS}`, tip, "--", CONFIG_FILE];
  const commits = (await git(root, log, { env: OFFLINE })).split("\n").filter(Boolean);
  if (commits.length === 0) return [];
  const input = commits.map((commit) => `${commit}:./${CONFIG_FILE}\n`).join("");
  const contents = parseBatch(await gitBytes(root, ["cat-file", "--batch"], { input, env: OFFLINE }));
  const versions = [];
  for (const [index, commit] of commits.entries()) {
    const bytes = contents[index];
    if (!bytes) break;
    versions.push({ commit, source: (await unlessUnreadable(() => decodeText(bytes, CONFIG_FILE))) ?? "[" });
  }
  return versions;
}

/** For each name, what was bound in the oldest of the commits that have had it without a break. */
async function originsInGit(root: string, tip: string, keys: string[], now: Origin): Promise<Map<string, Origin>> {
  const origins = new Map(keys.map((key) => [key, now]));
  const versions = (keys.length > 0 && (await unlessUnreadable(() => versionsOf(root, tip)))) || [];
  const bindsTheSame = ({ source }: { source: string }): boolean =>
    setOf(z.array(boundStandardSchema).safeParse(valueAt(source, ["standards"])).data ?? []) === setOf(now.standards);
  let [pending, origin] = [keys, now];
  // Reading a version whole is slow, and most projects have always bound the same.
  for (const { commit, source } of versions.slice(0, versions.findLastIndex((each) => !bindsTheSame(each)) + 1)) {
    const config = pending.length > 0 && (await unlessUnreadable(() => parseConfig(source)));
    if (!config) continue;
    const present = looseKeysOf(config);
    pending = pending.filter((key) => present.has(key));
    if (config.standards.length === 0) continue;
    if (setOf(config.standards) !== setOf(origin.standards)) origin = { standards: config.standards, commit };
    for (const key of pending) origins.set(key, origin);
  }
  return origins;
}

async function readNotes(file: string): Promise<{ text: string; noted: Map<string, Origin> }> {
  try {
    const text = await readFile(file, "utf8");
    const notes = notesSchema.parse(JSON.parse(text));
    return { text, noted: new Map(notes.flatMap(({ names, ...origin }) => names.map((key) => [key, origin]))) };
  } catch {
    return { text: "[]", noted: new Map() };
  }
}

function notesFolder(): string {
  return join(homeFolder(), "origins");
}

/** Whether an entry of any project that was read here, listed or not, was written for this revision. */
export async function isAnOrigin(ref: StandardRef): Promise<boolean> {
  for (const name of await readdir(notesFolder()).catch(() => [])) {
    const { noted } = await readNotes(join(notesFolder(), name));
    if ([...noted.values()].some(({ standards }) => standards.some((each) => isSameStandard(each, ref)))) return true;
  }
  return false;
}

export interface Reading extends Governing {
  root: string;
  standards: readonly Standard[];
  /** Set where the settings are those of a commit, and not of the checkout. */
  commit?: string;
}

async function loadEarlier(
  reading: Reading,
  bound: BoundStandard,
  commit: string | undefined,
  actor: string,
): Promise<Standard> {
  const { id, revision, path, columns } = bound;
  if (path !== undefined && commit !== undefined && (await listStandards({ id, revision })).length === 0) {
    const bytes = await gitBytes(reading.root, ["cat-file", "blob", `${commit}:./${path}`], { env: OFFLINE });
    // It may only have been renamed.
    for (const standard of reading.standards)
      if ((await standardSummary(standard)).sourceDigest === sha256(bytes)) return standard;
    await ingestStandard({ id, revision, fileName: path, bytes, columns, actor });
  }
  return loadStandardWith({ id, revision }, await combinedCorrections(reading.correctionsFile, { id, revision }));
}

/** See `Library.origins`. */
export async function readOrigins(reading: Reading, actor: string): Promise<Map<string, Source[]>> {
  const { root, config, standards, commit } = reading;
  const file = join(notesFolder(), sha256(root));
  const { text, noted } = await readNotes(file);
  const keys = [...looseKeysOf(config)];
  const unknown = keys.filter((key) => commit !== undefined || !noted.has(key));
  const found = await originsInGit(root, commit ?? "HEAD", unknown, { standards: config.standards });
  const groups = groupBy(keys, (key) => found.get(key) ?? noted.get(key));
  const notes = [...groups].flatMap(([origin, names]) => (origin?.standards.length ? [{ ...origin, names }] : []));

  // A mistyped standard is not what anything was written for, and a run's own checkout is not read twice.
  const lasts = commit === undefined && !isInside(join(homeFolder(), "work"), root);
  if (lasts && standards.length === config.standards.length && JSON.stringify(notes) !== text) {
    await mkdir(dirname(file), { recursive: true })
      .then(() => writeFileAtomic(file, JSON.stringify(notes), { fsync: false }))
      // A full disk must not stop a project from being read.
      .catch(() => undefined);
  }

  const origins = new Map<string, Source[]>();
  for (const note of notes.filter((each) => setOf(each.standards) !== setOf(config.standards))) {
    const sources: Source[] = [];
    for (const bound of note.standards) {
      const present = standards.find(({ id, revision }) => id === bound.id && revision === bound.revision);
      const standard = present ?? (await unlessUnreadable(() => loadEarlier(reading, bound, note.commit, actor)));
      sources.push({ id: bound.id, revision: bound.revision, standard });
    }
    for (const key of note.names) origins.set(key, sources);
  }
  return origins;
}
