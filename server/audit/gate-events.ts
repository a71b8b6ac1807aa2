import { z } from "zod";
import { fileChangeSchema } from "@/server/platform/git/file-change";
import { listSome } from "@/server/platform/words";

/** The commit that a pull request is held to, and the name that it was given by. */
export const baseRefSchema = z.object({ ref: z.string(), commit: z.string() });
export type BaseRef = z.infer<typeof baseRefSchema>;

/** Files that the judged tree has as they were before the change, and those that it lacks since the change adds them. */
const undone = { restored: z.array(z.string()), leftOut: z.array(z.string()) };

export const testsRestoredSchema = z.object({
  tree: z.string(),
  ...undone,
  /** Source files that the judged tree has as the change leaves them, though it goes by their old annotations. */
  annotated: z.array(z.string()).optional(),
});
export type TestsRestored = z.infer<typeof testsRestoredSchema>;

/** `checkout` is a fingerprint. Only the first release listed the files here. */
export const baseTakenSchema = baseRefSchema.extend({
  checkout: z.string(),
  ...z.object(undone).partial().shape,
  /** Set where the base is an agent's start, whose fingerprint `commit` then is. They lead from there to the checkout. */
  edits: z.object({ changes: z.array(fileChangeSchema), diffDigest: z.string() }).optional(),
});
export type BaseTaken = z.infer<typeof baseTakenSchema>;

const NAMED_FILES = 10;

export function baseClauses({ ref, commit, restored = [], leftOut = [] }: Omit<BaseTaken, "checkout">): string[] {
  return [
    `The settings in onus.json, the corrections, the standards bound by path and the checks come from ${ref} at ${commit.slice(0, 12)}; the source is the checkout's.`,
    ...(restored.length > 0
      ? [`taken from ${ref}, though the checkout changes them: ${listSome(restored, NAMED_FILES)}.`]
      : []),
    ...(leftOut.length > 0 ? [`left out, since ${ref} lacks them: ${listSome(leftOut, NAMED_FILES)}.`] : []),
  ];
}

export function baseSentence(taken: BaseTaken): string {
  const edited = taken.edits?.changes.map(({ path }) => path);
  if (edited)
    return `The checkout is judged as a change from the tree at which the agent's server started. ${edited.length > 0 ? `It edits ${listSome(edited, NAMED_FILES)}.` : "It is still the same."}`;
  const [first, ...others] = baseClauses(taken);
  return [first, ...others.map((clause) => clause.charAt(0).toUpperCase() + clause.slice(1))].join(" ");
}
