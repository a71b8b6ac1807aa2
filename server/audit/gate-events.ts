import { z } from "zod";
import { listSome } from "@/server/platform/words";

/** The commit that a pull request is held to, and the name that it was given by. */
export const baseRefSchema = z.object({ ref: z.string(), commit: z.string() });
export type BaseRef = z.infer<typeof baseRefSchema>;

/** How the tree that a gate judged differs from the checkout. */
export const baseTakenSchema = baseRefSchema.extend({
  /** The fingerprint of the checkout itself. */
  checkout: z.string(),
  /** Files that the checkout edits or deletes, taken as the base has them. */
  restored: z.array(z.string()),
  /** Files that the checkout adds. */
  leftOut: z.array(z.string()),
});
export type BaseTaken = z.infer<typeof baseTakenSchema>;

const NAMED_FILES = 10;

export function baseClauses({ ref, commit, restored, leftOut }: BaseTaken): string[] {
  return [
    `The settings in onus.json, the corrections, the standards bound by path and the checks come from ${ref} at ${commit.slice(0, 12)}; the source is the checkout's.`,
    ...(restored.length > 0
      ? [`taken from ${ref}, though the checkout changes them: ${listSome(restored, NAMED_FILES)}.`]
      : []),
    ...(leftOut.length > 0 ? [`left out, since ${ref} lacks them: ${listSome(leftOut, NAMED_FILES)}.`] : []),
  ];
}

export function baseSentence(taken: BaseTaken): string {
  const [first, ...others] = baseClauses(taken);
  return [first, ...others.map((clause) => clause.charAt(0).toUpperCase() + clause.slice(1))].join(" ");
}
