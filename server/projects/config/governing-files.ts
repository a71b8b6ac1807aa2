import { posix } from "node:path";
import picomatch from "picomatch";
import { isGlob } from "@/server/standards/bundle/includes";
import { findFormat } from "@/server/standards/formats/registry";
import { CONFIG_FILE, CORRECTIONS_FILE, type ProjectConfig } from "./config";

export interface Governed {
  config: ProjectConfig;
  /** Where its standards look for their includes, whether or not a file is there. A toctree may give a glob. */
  included?: readonly string[];
}

/** The files and folders in which the project keeps the text of its standards. */
export function standardFilesOf({ config, included = [] }: Governed): string[] {
  const bound = config.standards.flatMap(({ path }) => (path ? posix.join(path, ".").replace(/\/$/, "") : []));
  return [CORRECTIONS_FILE, ...bound, ...included];
}

/** Tells the files that decide how a change is judged, and that the change therefore has no say in. */
export function governingFilesOf(project: Governed): (inProject: string) => boolean {
  const named = new Set([CONFIG_FILE, ...standardFilesOf(project)]);
  const matchesGlob = picomatch((project.included ?? []).filter(isGlob));
  const isUnderNamed = (path: string): boolean =>
    path.split("/").some((_, at, parts) => at > 0 && named.has(parts.slice(0, at).join("/")));
  // A document that is added to a standard's folder becomes a chapter. Code and images there do not.
  return (path) => named.has(path) || matchesGlob(path) || (findFormat(path) !== undefined && isUnderNamed(path));
}
