import { z } from "zod";
import { listSome } from "@/server/platform/words";

const NAMED_FILES = 10;

/** The checkout as it was when an agent began to edit it: a commit, and the stored patch that lay on top. */
export const startSchema = z.object({
  /** Null in a repository that had none. */
  commit: z.string().nullable(),
  digest: z.string(),
  /** Set where the patch is for the commit's files as git checks them out, so that it holds no LFS file or submodule. */
  checkedOut: z.boolean().optional(),
  /** The fingerprint that the two give. */
  tree: z.string(),
  /** Of the settings and the corrections, some of which may lie in the database or in a file that git ignores. */
  rules: z.string(),
  /** The files in which it differed from the commit, less those that a person has accepted since. Rules and tests come first. */
  uncommitted: z.array(z.string()),
});
export type Start = z.infer<typeof startSchema>;

/** An agent that can restart its server chooses the start, so every verdict says what that held. */
export function startClause({ commit, uncommitted }: Start): string {
  const source = `the rules and tests are those that the checkout had when the agent's server started`;
  const committed = commit ? `commit ${commit.slice(0, 12)}` : "no commit";
  return uncommitted.length === 0
    ? `${source}: ${committed}.`
    : `${source}: ${committed}, and UNCOMMITTED edits that the agent may have made itself, to ${listSome(uncommitted, NAMED_FILES)}.`;
}
