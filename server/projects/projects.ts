import { existsSync } from "node:fs";
import { join } from "node:path";
import { appendToSite } from "@/server/audit/trail";
import { database, transact, type Transaction } from "@/server/platform/db/client";
import { InputError } from "@/server/platform/errors";
import { refreshClone } from "@/server/platform/git/clones";
import { urlOfClone } from "@/server/platform/git/remote";
import { folderInRepository, repositoryRoot } from "@/server/platform/git/repository";
import { assertProjectFolder, assertWithinRoots } from "@/server/platform/roots";
import { CONFIG_FILE } from "./config/config";
import { loadProject } from "./load-project";
import { newProject, projectOf, type Project } from "./project";

export async function listProjects(): Promise<Project[]> {
  return (await (await database()).project.findMany({ where: { removed: false }, orderBy: { name: "asc" } })).map(
    projectOf,
  );
}

/** For showing or removing a project, whose folder may be one that this server must not use. */
export async function findProject(id: string): Promise<Project> {
  const row = await (await database()).project.findUnique({ where: { id } });
  if (!row) throw new InputError(`There is no project ${id}.`, "NOT_FOUND");
  return projectOf(row);
}

/** The paths of those that this process was given on its command line, whose user may work there, listed or not. */
const ownProjects = new Set<string>();

export async function isRemoved(where: { id: string } | { path: string }, db?: Transaction): Promise<boolean> {
  return (await (db ?? (await database())).project.count({ where: { ...where, removed: true } })) > 0;
}

/** Nothing is done with a removed project, and nothing is read from its folder. Its past runs stay readable. */
export async function assertListed({ id, name, path }: Project, db?: Transaction): Promise<void> {
  if (!ownProjects.has(path) && (await isRemoved({ id }, db)))
    throw new InputError(`The project ${name} was removed. An admin can add it again, under Projects.`, "CONFLICT");
}

export async function getProject(id: string): Promise<Project> {
  const project = await findProject(id);
  await assertListed(project);
  assertProjectFolder(project.folder);
  // Whatever judges the project meets a failure again, in `openRepository`. The rest can read the last clone.
  if (project.url) await refreshClone(project.url).catch(() => undefined);
  return project;
}

/** The project in a folder or at a git URL, as a person typed it. Nothing is stored, and its clone is brought up to date. */
async function findAt(typed: string): Promise<Project> {
  const { path: root, top } = await folderInRepository(typed, 0);
  if (root !== top && !existsSync(join(root, CONFIG_FILE))) {
    throw new InputError(
      `${root} is not a git repository of its own, and has no ${CONFIG_FILE}. It lies inside ${top}; use that folder, or run "onus init" here.`,
    );
  }
  const path = urlOfClone(root) ?? root;
  const row = await (await database()).project.findUnique({ where: { path } });
  return row ? projectOf(row) : newProject(path);
}

/** `findAt` for the command line, which makes the project this process's own. */
export async function projectAt(typed: string): Promise<Project> {
  const project = await findAt(typed);
  ownProjects.add(project.path);
  return project;
}

/** Throws unless its repository can be used here. A clone is fetched now, unless `projectAt` has done that. */
export async function openRepository({ repository, path }: Project): Promise<void> {
  await repositoryRoot(repository, ownProjects.has(path) ? Infinity : 0);
}

interface Registration {
  example?: string;
  /** Lists it again if it was removed. Only adding it does. */
  restore?: boolean;
}

/** A folder or URL that is known keeps its id. */
export async function registerProject(
  { id, name, path }: Project,
  actor: string,
  { example, restore }: Registration = {},
): Promise<Project> {
  return transact(async (transaction) => {
    // Without `restore` this changes nothing, and is the write that a transaction must begin with.
    const { count } = await transaction.project.updateMany({
      where: { path, removed: true },
      data: { removed: !restore },
    });
    const restored = restore && count > 0;
    const known = await transaction.project.findUnique({ where: { path } });
    if (known && !restored) return projectOf(known);
    const row = known ?? (await transaction.project.create({ data: { id, path, name, example } }));
    await appendToSite(transaction, actor, { kind: "project.added", project: row, path });
    return projectOf(row);
  });
}

/** For a command that needs its project stored. */
export async function ownProject(typed: string, actor: string): Promise<Project> {
  return registerProject(await projectAt(typed), actor);
}

export async function addProject(folder: string, actor: string): Promise<Project> {
  const project = await findAt(folder);
  if (project.url === null) assertWithinRoots(project.repository);
  // A standard that is missing can be uploaded from the project's page, so it is no reason to refuse.
  await loadProject(project, actor);
  return registerProject(project, actor, { restore: true });
}

/** Takes it off the lists. Its folder and its runs stay. */
export async function removeProject(id: string, actor: string): Promise<void> {
  const project = await findProject(id);
  await transact(async (transaction) => {
    const { count } = await transaction.project.updateMany({ where: { id, removed: false }, data: { removed: true } });
    if (count > 0) await appendToSite(transaction, actor, { kind: "project.removed", project });
  });
}
