import { z } from "zod";

/** Where a run's change comes from. `digest` names a stored patch. */
export const coderSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("none") }),
  z.object({ kind: z.literal("patch"), name: z.string(), digest: z.string() }),
  z.object({ kind: z.literal("ref"), ref: z.string(), commit: z.string(), digest: z.string() }),
  /** A board's worktrees, for a review. */
  z.object({ kind: z.literal("lanes"), names: z.array(z.string()), digest: z.string() }),
  z.object({ kind: z.literal("core") }),
  /** One of the server's own configuration, looked up when it runs. */
  z.object({ kind: z.literal("agent"), name: z.string() }),
  /** An agent given on the command line. */
  z.object({ kind: z.literal("command"), command: z.string() }),
]);
export type CoderChoice = z.infer<typeof coderSchema>;

/** The coders that take a brief, and so can answer a question or make a repair. */
export type BriefedCoder = Extract<CoderChoice, { kind: "core" | "agent" | "command" }>;

export function takesBrief<C extends Pick<CoderChoice, "kind">>(
  coder: C,
): coder is Extract<C, Pick<BriefedCoder, "kind">> {
  return coder.kind === "core" || coder.kind === "agent" || coder.kind === "command";
}
