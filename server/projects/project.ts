import { randomBytes } from "node:crypto";
import { basename } from "node:path";
import type { ProjectRow } from "@/server/platform/db/client";
import { cloneFolderOf, isGitUrl, repositoryNameOf } from "@/server/platform/git/remote";

export interface Project {
  id: string;
  name: string;
  /** What it was added as: a folder, or a git URL. */
  path: string;
  /** Set where its repository is a clone that Onus keeps. */
  url: string | null;
  /** The root of its git checkout on this machine. Ask git there. */
  repository: string;
  /** Where its `onus.json` lies, and what the paths in that file start from. Today that is always the repository's root. */
  folder: string;
  /** The bundled example that it was made from. */
  example: string | null;
}

/** The same project, in another checkout of its repository. */
export function checkedOutAt<T>(project: T, repository: string): T & Pick<Project, "repository" | "folder"> {
  return { ...project, repository, folder: repository };
}

export function projectOf({ id, name, path, example }: Pick<ProjectRow, "id" | "name" | "path" | "example">): Project {
  const url = isGitUrl(path) ? path : null;
  return checkedOutAt({ id, name, path, url, example }, url ? cloneFolderOf(url) : path);
}

/** One that is not stored yet. */
export function newProject(path: string): Project {
  const name = isGitUrl(path) ? repositoryNameOf(path) : basename(path);
  return projectOf({ id: randomBytes(5).toString("hex"), name, path, example: null });
}
