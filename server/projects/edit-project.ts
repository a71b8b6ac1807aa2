import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { lock } from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { appendToSite } from "@/server/audit/trail";
import { transact } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { homeFolder } from "@/server/platform/folders";
import { assertWritable } from "@/server/platform/git/remote";
import { confinedFile } from "@/server/platform/roots";
import { standardRefSchema, type StandardRef } from "@/server/standards/provision-ref";
import { labelKey } from "@/server/standards/standard";
import { isOneText, standardSource, standardSummary } from "@/server/standards/store/standards";
import { editsForSuite, editsForTests, suiteEditSchema, testsEditSchema, writtenCheck } from "./bind-tests";
import { editsOnChange } from "./config/carry-over";
import {
  checkSchema,
  CONFIG_FILE,
  configSchema,
  counterexampleSchema,
  declarationSchema,
  deviationSchema,
  packageKey,
  symbolSchema,
  type Counterexample,
  type Declaration,
  type ProjectConfig,
} from "./config/config";
import {
  editSource,
  readConfigFile,
  setKeys,
  valueAt,
  type ConfigEdit,
  type ConfigFile,
  type KeysSet,
} from "./config/config-file";
import { declarationEntry } from "./config/entries";
import { parseConfig } from "./config/parse-config";
import { withoutPin } from "./config/pin";
import {
  pinnedCheck,
  pinnedCounterexample,
  pinnedDeclaration,
  pinnedDeviation,
  pinnedPackage,
  pinnedSymbol,
} from "./config/pin-entry";
import { resolveName } from "./config/resolve-name";
import { loadProject, type LoadedProject } from "./load-project";
import { placeOfDeviation } from "./place-deviation";
import { type Project } from "./project";
import { getProject } from "./projects";
import { editsForBinding, replacedBy } from "./switch-revision";

/** The entry to replace. Without it, the entry is added. */
const index = z.number().int().min(0).optional();

export const projectEditSchema = z.discriminatedUnion("action", [
  /** Binding another revision of a bound standard switches to it. */
  z.object({
    action: z.literal("bind"),
    standard: standardRefSchema,
    /** The id of a bound standard to switch from, where that is another. */
    replaces: z.string().optional(),
    copyIntoProject: z.boolean(),
    /** False leaves every entry with the old revision, unchanged ones too. */
    carryOver: z.boolean().optional(),
  }),
  z.object({ action: z.literal("declare"), index, entry: declarationSchema }),
  z.object({ action: z.literal("check"), index, entry: checkSchema }),
  suiteEditSchema,
  testsEditSchema,
  z.object({ action: z.literal("symbol"), index, entry: symbolSchema }),
  z.object({ action: z.literal("counterexample"), index, entry: counterexampleSchema }),
  z.object({ action: z.literal("deviation"), index, entry: deviationSchema }),
  z.object({
    action: z.literal("remove"),
    list: z.enum([
      "standards",
      "normative_applicability",
      "normative_checks",
      "normative_symbols",
      "normative_counterexamples",
      "normative_deviations",
    ]),
    index: index.unwrap(),
  }),
  /** Null leaves the commands to be probed. */
  z.object({
    action: z.literal("commands"),
    build: z.array(z.string()).nullable(),
    test: z.array(z.string()).nullable(),
  }),
  z.object({ action: z.literal("package"), slug: z.string(), wp: z.string(), provisions: z.array(z.string()) }),
  z.object({ action: z.literal("closure"), limits: configSchema.shape.closure }),
]);
export type ProjectEdit = z.infer<typeof projectEditSchema>;

/** A copy beside the code lets another machine, or CI, judge the project with nothing uploaded. */
async function copyStandard(root: string, ref: StandardRef): Promise<string> {
  const { source, sourceName } = await standardSource(ref);
  const path = join("standards", `${ref.id}-${ref.revision}`.replace(/[^\w.-]+/g, "-"), sourceName);
  const place = confinedFile(root, path);
  if (existsSync(place) && !(await readFile(place)).equals(source))
    throw new InputError(`${path} exists, with other content.`, "CONFLICT");
  await mkdir(dirname(place), { recursive: true });
  await writeFileAtomic(place, Buffer.from(source));
  return path;
}

async function editsOfStandards(
  edit: Extract<ProjectEdit, { action: "bind" }>,
  config: ProjectConfig,
  root: string,
): Promise<ConfigEdit[]> {
  const replaced = replacedBy(config, edit);
  const placeOf = (id?: string): number => config.standards.findIndex((each) => each.id === id);
  const [place, vacated] = [placeOf(edit.standard.id), placeOf(replaced?.id)];
  if (replaced && place >= 0 && place !== vacated) return [{ path: ["standards", vacated], value: undefined }];

  // One text under a new name keeps its file, and whatever the annotations call it.
  const same = replaced && (await isOneText(replaced, edit.standard)) ? replaced : undefined;
  const citedAs =
    same && same.id !== edit.standard.id && !same.path ? [...(same.cited_as ?? []), same.id] : same?.cited_as;
  const { columns } = await standardSummary(edit.standard);
  const copy = edit.copyIntoProject && { path: same?.path ?? (await copyStandard(root, edit.standard)), columns };
  return [{ path: ["standards", replaced ? vacated : place], value: { ...edit.standard, ...copy, cited_as: citedAs } }];
}

type Load = () => Promise<LoadedProject>;

function placeOfSame(project: LoadedProject, declaration: Declaration): number {
  const subjectOf = (each: Declaration): string => {
    const entry = declarationEntry(each, -1);
    const subjects = entry.names.map((name) => {
      const found = resolveName(project, entry, name);
      if (found.cause !== undefined) return [name.kind, entry.standard, entry.revision, name.text];
      return [found.standard.id, found.section ?? found.records[0]?.instanceId];
    });
    return labelKey(subjects.join("|"));
  };
  const subject = subjectOf(declaration);
  return project.config.normative_applicability.findIndex((each) => subjectOf(each) === subject);
}

/** Saving the same edit again changes at most its note. */
function placeOfSameEdit({ bindings }: LoadedProject, { standard, provision, ...edit }: Counterexample): number {
  const same = bindings.all.find(
    ({ kind, entry, provisions }) =>
      kind === "counterexample" &&
      (["file", "find", "replace"] as const).every((key) => entry[key] === edit[key]) &&
      provisions.some((ref) => ref.instanceId === provision && ref.standard.id === standard),
  );
  return same?.index ?? -1;
}

async function editsFor(edit: ProjectEdit, config: ProjectConfig, root: string, load: Load): Promise<ConfigEdit[]> {
  switch (edit.action) {
    case "bind":
      return editsOfStandards(edit, config, root);
    case "declare": {
      const project = await load();
      const value = pinnedDeclaration(project, edit.entry);
      // A second declaration of the same thing would contradict the first, and leave it unresolved.
      const same = edit.index ?? placeOfSame(project, value);
      return [{ path: ["normative_applicability", same], value }];
    }
    case "check":
      return [
        {
          path: ["normative_checks", edit.index ?? -1],
          ...writtenCheck(pinnedCheck(await load(), edit.entry), config),
        },
      ];
    case "suite":
      return editsForSuite(edit, config);
    case "tests":
      return editsForTests(edit, await load());
    case "symbol":
      return [{ path: ["normative_symbols", edit.index ?? -1], value: pinnedSymbol(await load(), edit.entry) }];
    case "counterexample": {
      if (edit.entry.find === edit.entry.replace) throw new InputError("A counterexample must change the source.");
      const project = await load();
      const value = pinnedCounterexample(project, edit.entry);
      return [{ path: ["normative_counterexamples", edit.index ?? placeOfSameEdit(project, value)], value }];
    }
    case "deviation": {
      const project = await load();
      const value = pinnedDeviation(project, edit.entry);
      return [{ path: ["normative_deviations", placeOfDeviation(project, value, edit.index)], value }];
    }
    case "remove":
      return [{ path: [edit.list, edit.index], value: undefined }];
    case "commands":
      return [
        { path: ["build_commands"], value: edit.build ?? undefined },
        { path: ["test_commands"], value: edit.test ?? undefined },
      ];
    case "package": {
      const [key, { provisions }] = [packageKey(edit.slug, edit.wp), edit];
      if (provisions.length === 0) return [{ path: ["work_packages", key], value: undefined }];
      // A name that is kept without a pin has only the entry's standard and revision to say what it means.
      const before = config.work_packages[key];
      const isKept = before?.provisions.some((name) => name === withoutPin(name) && provisions.includes(name));
      const value = pinnedPackage(await load(), { ...(isKept && before), provisions });
      return [{ path: ["work_packages", key], value }];
    }
    case "closure":
      return [{ path: ["closure"], value: edit.limits }];
  }
}

/** A change to the bound standards must not let an entry land on the words of another. */
async function entryEditsFor(edit: ProjectEdit, config: ProjectConfig, load: Load): Promise<ConfigEdit[]> {
  if (edit.action === "bind") return editsForBinding(await load(), edit, edit.carryOver ?? true);
  const unbound = edit.action === "remove" && edit.list === "standards" && config.standards[edit.index];
  return unbound ? editsOnChange(await load(), unbound) : [];
}

async function editFile(file: ConfigFile, project: Project, { edit, actor }: EditRequest): Promise<KeysSet> {
  if (edit.action === "remove" && edit.index >= (file.config[edit.list]?.length ?? 0)) {
    throw new InputError(`${edit.list} has no entry ${edit.index + 1}.`, "NOT_FOUND");
  }
  // It waits for a standard that is still being read, since its words are to be pinned.
  const load: Load = () => loadProject(project, actor, {});
  const entries = setKeys(file.source, await entryEditsFor(edit, file.config, load));
  const edits = (await editsFor(edit, file.config, project.folder, load))
    .map((each) => ({ ...each, before: valueAt(file.source, each.path) }))
    .filter(({ before, value }) => JSON.stringify(before) !== JSON.stringify(value));
  if (edits.length === 0) return { source: file.source, changes: [] };
  return { source: edits.reduce(editSource, entries.source), changes: [...edits, ...entries.changes] };
}

function assertUnchanged(file: ConfigFile, version: string): void {
  if (file.version === version) return;
  throw new InputError(
    `${CONFIG_FILE} changed since this page read it. Nothing was saved; look again and retry.`,
    "CONFLICT",
  );
}

export interface EditRequest {
  projectId: string;
  /** The version of `onus.json` that the edit was made against. An edit by key, and not by position, needs none. */
  version?: string;
  edit: ProjectEdit;
  actor: string;
}

export async function editProject(request: EditRequest): Promise<void> {
  await rewriteConfig(request, (file, project) => editFile(file, project, request));
}

/** One audited edit of `onus.json`, under the project's lock. */
export async function rewriteConfig<T extends KeysSet>(
  request: Omit<EditRequest, "edit">,
  rewrite: (file: ConfigFile, project: Project) => Promise<T>,
): Promise<T> {
  const project = await getProject(request.projectId);
  assertWritable(project.folder);
  if (!existsSync(project.folder)) throw new InputError(`The project's folder ${project.folder} no longer exists.`);
  const retries = { retries: 50, minTimeout: 20, maxTimeout: 200 };
  const release = await lock(join(homeFolder(), `config-${project.id}`), { realpath: false, retries });
  try {
    const file = await readConfigFile(project.folder);
    if (request.version !== undefined) assertUnchanged(file, request.version);
    const rewritten = await rewrite(file, project);
    const { source, changes } = rewritten;
    if (changes.length === 0) return rewritten;
    parseConfig(source);
    await transact(async (transaction) => {
      const edits = changes.map(({ path, before, value }) => ({ path, before: before ?? null, after: value ?? null }));
      await appendToSite(transaction, request.actor, { kind: "config.edited", project, edits });
      // Neither an editor nor a server with another data folder takes the project's lock.
      assertUnchanged(await readConfigFile(project.folder), file.version);
      await writeFileAtomic(join(project.folder, CONFIG_FILE), `${file.hasBom ? "\uFEFF" : ""}${source}`);
    });
    return rewritten;
  } finally {
    await release();
  }
}
