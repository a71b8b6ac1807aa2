import { plural } from "@/server/platform/words";

/** What is said of an export whose diffs held secrets. */
export function blankedNote(diffs: number): string | null {
  if (diffs === 0) return null;
  return `${plural(diffs, "diff holds", "diffs hold")} a secret, and the export has ${diffs === 1 ? "it" : "them"} blanked. A blanked diff does not apply.`;
}
