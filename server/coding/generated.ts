import { basename } from "node:path";
import { succeeds } from "@/server/platform/git/git";
import type { TreeStore } from "@/server/workspace/tree-store";

const LOCK_FILE =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|(yarn|bun|Cargo|poetry|uv|Pipfile|Gemfile|composer)\.lock)$/;
/** In a comment near the top, where generators write it. */
const GENERATOR_MARK =
  /^\s*(?:\/\/|\/?\*|#|--|;|<!--|""").*(?:@generated\b|\bgenerated\b.*\bdo not (?:edit|modify)|\bdo not (?:edit|modify)\b.*\bgenerated\b|\b(?:auto-?generated|automatically generated) (?:by|from|file|code)\b|\bfile (?:is|was) (?:auto-?|automatically )?generated\b)/im;
const HEAD_BYTES = 1500;

/** Null for a file that people write. An edit to any other would be lost at the next build. */
export async function whyGenerated(store: TreeStore, path: string, content: Buffer | null): Promise<string | null> {
  if (LOCK_FILE.test(basename(path))) return "it is a lock file";
  if (content && GENERATOR_MARK.test(content.subarray(0, HEAD_BYTES).toString())) return "its first lines say so";
  if (/: (set|true)$/.test(await store.run(["check-attr", "linguist-generated", "--", path])))
    return ".gitattributes says so";
  const isIgnored = await succeeds(store.run(["--no-literal-pathspecs", "check-ignore", "--quiet", "--", `./${path}`]));
  return isIgnored ? "git ignores it" : null;
}
