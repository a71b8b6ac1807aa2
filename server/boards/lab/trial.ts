import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { sha256 } from "@/server/platform/digest";
import { withTempFolder } from "@/server/platform/remove-folder";
import { advance } from "../engine/next";
import { RUNTIME_FOLDER } from "../engine/snapshot";
import type { Trial } from "./clauses";

/** What an advance never reads, and what makes up most of a repository's files. */
const LEFT_OUT = /^(\.git\/(objects|hooks|logs|worktrees)|\.worktrees\/[^/]+-lane-[^/]+)$/;

function runState(root: string): Record<string, string> {
  const folder = join(root, RUNTIME_FOLDER);
  if (!existsSync(folder)) return {};
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(files.map((file) => [relative(root, file), sha256(readFileSync(file))]));
}

/** Really advances, in a copy: an advance that did write would otherwise erase the case that shows it. */
export async function tryAdvance(root: string, slug: string): Promise<Trial> {
  return withTempFolder(join(dirname(root), "trial-"), async (copy) => {
    cpSync(root, copy, { recursive: true, filter: (path) => !LEFT_OUT.test(relative(root, path)) });
    mkdirSync(join(copy, ".git/objects"));
    const before = runState(copy);
    const envelope = await advance({ root: copy, slug, agent: "lab", result: "success" });
    return { before, after: runState(copy), envelope };
  });
}
