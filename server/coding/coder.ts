import { z } from "zod";
import { applyPatch } from "@/server/workspace/patch";
import type { Workspace } from "@/server/workspace/workspace";

/** Where a run's change comes from. `digest` names a stored patch. */
export const coderSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("none") }),
  z.object({ kind: z.literal("patch"), name: z.string(), digest: z.string() }),
  z.object({ kind: z.literal("ref"), ref: z.string(), commit: z.string(), digest: z.string() }),
]);
export type CoderChoice = z.infer<typeof coderSchema>;

export async function applyGivenPatch(workspace: Workspace, patch: Uint8Array): Promise<void> {
  if (patch.length > 0) await applyPatch(workspace.ledger, patch, "--index");
}
