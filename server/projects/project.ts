import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { ProjectRow } from "@/server/platform/db/client";
import { cloneFolderOf, isGitUrl, repositoryNameOf } from "@/server/platform/git/remote";
import { CONFIG_FILE } from "./config/config";

export interface Project {
  id: string;
  name: string;
  /** What it was added as: a folder, or a git URL. */
  path: string;
  /** Set where its repository is a clone that Onus keeps. */
  url: string | null;
  /** The root of its git checkout on this machine. Ask git there. */
  repository: string;
  /** Where its `onus.json` lies, and what the paths in that file start from. It is the repository's root, or lies in it. */
  folder: string;
  /** The bundled example that it was made from. */
  example: string | null;
}

/** The same project, in another checkout of its repository. */
export function checkedOutAt<T>(project: T, repository: string): T & Pick<Project, "repository" | "folder"> {
  return { ...project, repository, folder: repository };
}

/** The folder itself where it has gone, or lies in no repository. Whatever uses the project then says so. */
function repositoryAround(folder: string): string {
  if (!existsSync(join(folder, CONFIG_FILE))) return folder;
  for (let at = folder; at !== dirname(at); at = dirname(at)) if (existsSync(join(at, ".git"))) return at;
  return folder;
}

export function projectOf({ id, name, path, example }: Pick<ProjectRow, "id" | "name" | "path" | "example">): Project {
  const url = isGitUrl(path) ? path : null;
  const row = { id, name, path, url, example };
  return url ? checkedOutAt(row, cloneFolderOf(url)) : { ...row, repository: repositoryAround(path), folder: path };
}

/** One that is not stored yet. */
export function newProject(path: string): Project {
  const name = isGitUrl(path) ? repositoryNameOf(path) : basename(path);
  return projectOf({ id: randomBytes(5).toString("hex"), name, path, example: null });
}
