import { existsSync } from "node:fs";
import { readdir, readFile, readlink, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { execa } from "execa";
import { fieldsOf } from "@/server/platform/git/git";
import { isInside } from "@/server/platform/paths";
import { hasPlaceIn } from "./dependencies";

interface Roots {
  projectRoot: string;
  copyRoot: string;
}

/** The same place in the copy, for a path in the project. */
function inCopy({ projectRoot, copyRoot }: Roots, path: string): string {
  return isAbsolute(path) && isInside(projectRoot, path) ? join(copyRoot, relative(projectRoot, path)) : path;
}

async function redirectLinks(roots: Roots, source: string, place: string): Promise<void> {
  for (const link of fieldsOf((await execa("find", [place, "-type", "l", "-print0"])).stdout)) {
    const text = await readlink(link);
    const original = resolve(source, relative(place, dirname(link)), text);
    const target = isInside(source, original) ? join(place, relative(source, original)) : inCopy(roots, original);
    if (resolve(dirname(link), text) === target) continue;
    await rm(link);
    await symlink(target, link);
  }
}

/** A virtual environment's scripts name it by its full path, so the copy's `pip` would install into the original. */
async function redirectScripts(original: string, place: string): Promise<void> {
  if (!existsSync(join(place, "pyvenv.cfg"))) return;
  for (const entry of await readdir(join(place, "bin"), { withFileTypes: true }).catch(() => [])) {
    const script = join(place, "bin", entry.name);
    const text = entry.isFile() ? await readFile(script, "utf8") : "";
    if (!text.includes(original) || text.includes("\0")) continue;
    // A first line cannot quote a path with a space in it. This form is both sh and Python.
    const launcher = (_: string, program: string): string => `#!/bin/sh\n'''exec' "${program}" "$0" "$@"\n' '''`;
    const quoted = text.startsWith(`#!${original}`) ? text.replace(/^#!(.*\/python[\d.]*)$/m, launcher) : text;
    await writeFile(script, quoted.split(original).join(place));
  }
}

/** Replaces the links to the project's dependencies with real copies, for a program that nothing stops from writing. */
export async function copyDependencies(roots: Roots, paths: readonly string[], signal: AbortSignal): Promise<void> {
  for (const path of paths) {
    if (!hasPlaceIn(roots.copyRoot, path)) continue;
    const [original, place] = [join(roots.projectRoot, path), join(roots.copyRoot, path)];
    await rm(place, { recursive: true, force: true });
    const source = await realpath(original).catch(() => null);
    if (!source) continue;
    await execa("cp", ["-RPp", source, place], { cancelSignal: signal });
    await redirectLinks(roots, source, place);
    await redirectScripts(original, place);
  }
}

/** An activated virtual environment, or `node_modules/.bin` on the PATH, would lead back to the project's own. */
export function redirectEnvironment(
  roots: Roots,
  paths: readonly string[],
  env: Record<string, string>,
): Record<string, string> {
  const redirect = (part: string): string =>
    isAbsolute(part) && paths.some((path) => isInside(join(roots.projectRoot, path), part))
      ? inCopy(roots, part)
      : part;
  return Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, value.split(":").map(redirect).join(":")]),
  );
}
