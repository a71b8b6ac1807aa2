import { isAbsolute, join, relative } from "node:path";
import { InputError } from "@/server/platform/errors";
import { exists, isInside } from "@/server/platform/paths";
import { nameOn, type PatchPart, type TextDiff } from "./parse-patch";

// git says which part of a name is a prefix. `diff -u` does not: it prints the two names that it was given.

const GIT_PREFIXES = ["a", "b"];

function firstOf(name: string): string {
  return name.split("/", 1)[0] ?? "";
}

function restOf(name: string): string {
  return name.slice(firstOf(name).length + 1);
}

/** `git diff --no-prefix` writes no `a/` and `b/`. */
export function lacksPrefixes(parts: readonly PatchPart[]): boolean {
  const text = parts.filter((part) => typeof part === "string").join("\n");
  return /^diff --git (.+) \1$|^diff --git (.+) .+\n(?:\w+ (?:index|mode) .+\n)*(?:rename|copy) from \2$/m.test(text);
}

/** Finds the file of the project that each text diff of a patch is for. */
export class Targets {
  /** The folders that the patch compares, as in `diff -ru old new`. */
  private readonly prefixes: Set<string>;

  constructor(
    private readonly root: string,
    diffs: readonly TextDiff[],
    private readonly isBare: boolean,
  ) {
    const pairs = diffs.map((diff) => this.namesOf(diff)).filter((names) => this.commonRest(names) !== null);
    this.prefixes = new Set(pairs.flat().map(firstOf));
  }

  private exists(path: string): boolean {
    return !isAbsolute(path) && isInside(this.root, join(this.root, path)) && exists(join(this.root, path));
  }

  private namesOf({ oldLine, newLine }: TextDiff): string[] {
    return [oldLine, newLine].flatMap((line) => {
      const { name } = nameOn(line);
      if (name === null) return [];
      return isAbsolute(name) && isInside(this.root, name) ? relative(this.root, name) : name.replace(/^(\.\/+)+/, "");
    });
  }

  /** `x`, for `old/x` and `new/x`. */
  private commonRest([before = "", after = ""]: readonly string[]): string | null {
    const isPair = before !== after && !isAbsolute(before) && !isAbsolute(after) && restOf(before) === restOf(after);
    return (isPair && restOf(before)) || null;
  }

  private ambiguous(...paths: string[]): never {
    throw new InputError(
      `The patch could be for ${paths.join(" or for ")}. Make it with "git diff", which says which.`,
    );
  }

  /** The name of a file that is added or removed. */
  private ofOneName(name: string, isAdded: boolean): string {
    const [first, rest] = [firstOf(name), restOf(name)];
    if (rest === "" || isAbsolute(name)) return name;
    if (this.prefixes.has(first)) return rest;
    if (first !== (isAdded ? "b" : "a")) return name;
    if (!this.exists(isAdded ? first : name)) return rest;
    return isAdded || this.exists(rest) ? this.ambiguous(name, rest) : name;
  }

  private ofTwoNames(names: readonly string[]): string {
    const [before = "", after = ""] = names;
    if (String(names.map(firstOf)) === String(GIT_PREFIXES) && names.every(restOf))
      return this.ofTwoPaths(restOf(before), restOf(after));
    const rest = this.commonRest(names);
    if (rest === null) return this.ofTwoPaths(before, after);
    const literal = names.find((name) => this.exists(name));
    return literal && this.exists(rest) ? this.ambiguous(literal, rest) : (literal ?? rest);
  }

  /** One is the project's, and the other a copy, such as `x.orig` or `/tmp/x`. */
  private ofTwoPaths(before: string, after: string): string {
    if (before.startsWith(after) && this.exists(after)) return after;
    return this.exists(before) || isAbsolute(after) ? before : after;
  }

  /** For a diff by git, the file that the hunks are held against, which a rename leaves behind. */
  of(diff: TextDiff): string {
    const names = this.namesOf(diff);
    const [name = ""] = names;
    if (diff.isGit) return this.isBare ? name : restOf(name);
    const path = names.length > 1 ? this.ofTwoNames(names) : this.ofOneName(name, nameOn(diff.oldLine).name === null);
    if (isAbsolute(path) || path.split("/").includes(".."))
      throw new InputError(`The patch names ${path}, which is outside the project. Make it from the project's folder.`);
    return path;
  }
}
