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
  /** The files in which it differed from the commit. Rules and tests come first. */
  uncommitted: z.array(z.string()),
  /** The runs whose accepted edits have been added to it. */
  acceptedIn: z.array(z.string()).optional(),
});
export type Start = z.infer<typeof startSchema>;

/** An agent that can restart its server chooses the start, so every verdict says what that held. */
export function startClause({ commit, uncommitted, acceptedIn = [] }: Start): string {
  const parts = [
    commit ? `commit ${commit.slice(0, 12)}` : "no commit",
    acceptedIn.length > 0 && `the edits accepted in run ${listSome(acceptedIn)}`,
    uncommitted.length > 0 &&
      `UNCOMMITTED edits, which the agent may have made itself, to ${listSome(uncommitted, NAMED_FILES)}`,
  ];
  return `the rules and tests are those of the checkout when the agent's server started: ${parts.filter(Boolean).join(", and ")}.`;
}
