import { z } from "zod";
import { fileChangeSchema, type FileChange } from "@/server/platform/git/file-change";
import { listSome } from "@/server/platform/words";
import type { BindingOf } from "@/server/projects/config/bindings";

/** Edits that a person has read and found sound. It holds for exactly the content that they saw. */
export const acceptanceSchema = z.object({
  /** The run whose diff they read. */
  runId: z.string(),
  actor: z.string(),
  reason: z.string(),
  files: z.array(fileChangeSchema.pick({ path: true, after: true })),
  /** The items of that run's proposal which they turned down. `files` are without them. */
  rejected: z.array(z.string()).optional(),
});
export type Acceptance = z.infer<typeof acceptanceSchema>;

export function isAccepted({ path, after }: FileChange, acceptances: readonly Acceptance[]): boolean {
  return acceptances.some(({ files }) =>
    files.some((file) => file.path === path && file.after?.blob === after?.blob && file.after?.mode === after?.mode),
  );
}

export interface BoundCheck {
  binding: BindingOf<"check">;
  isInput: (path: string) => boolean;
}

/** Why the change has disqualified a check, and the files whose review would lift that. */
export interface Taint {
  reason: string;
  files: string[];
}

/** What the judged tree still holds of a change that could sway a check. Accepted edits are left out of all but the last. */
export interface SuspectEdits {
  /** An input that the source uses too cannot be put back as it was. */
  changedPaths: readonly string[];
  mayExit: readonly string[];
  /** Source files that were deleted with the tests in them. */
  lostTests: readonly string[];
  escapingLinks: readonly string[];
}

export const NOTHING_SUSPECT: SuspectEdits = { changedPaths: [], mayExit: [], lostTests: [], escapingLinks: [] };

export function taintOf(
  { binding, isInput }: BoundCheck,
  { changedPaths, mayExit, lostTests, escapingLinks }: SuspectEdits,
): Taint | null {
  if (escapingLinks.length > 0)
    return { reason: `the change links ${listSome(escapingLinks)} to something outside the source`, files: [] };
  const touched = [...changedPaths.filter(isInput), ...(binding.entry.junit ? [] : lostTests)];
  // A process that ends early writes no passing cases.
  const exits = binding.entry.junit ? [] : mayExit.filter((path) => !touched.includes(path));
  const reasons = [
    touched.length > 0 && `the change touched its inputs (${listSome(touched)})`,
    exits.length > 0 && `the change adds a call that could end it early with success (${listSome(exits)})`,
  ].filter(Boolean);
  return reasons.length > 0 ? { reason: reasons.join(", and "), files: [...touched, ...exits] } : null;
}
