import { z } from "zod";
import type { StandardRef } from "@/server/standards/provision-ref";

/** What a run's findings rest on. */
export const judgedOnSchema = z.object({
  /** The fingerprints of the source before the run's change, and after it. */
  before: z.string(),
  final: z.string(),
  configDigest: z.string(),
  /** A digest of what is installed. The first release recorded none. */
  dependencies: z.string().optional(),
  /** Set for an imported run whose key nobody gave as trusted. */
  untrusted: z.boolean().optional(),
});
export type JudgedOn = z.infer<typeof judgedOnSchema>;

/** What a run would rest on, were it to start now. */
export interface Present {
  source: string;
  configDigest: string;
  dependencies: string;
  standards: readonly StandardRef[];
}

/** Why there is nothing to hold a run against. */
export interface Fault {
  fault: string;
}

/** NOT_APPLIED: the checkout is as the run found it, so the findings are on a change that it lacks. */
export type Freshness = { state: "CURRENT" | "NOT_APPLIED" } | { state: "STALE"; reasons: string[] };

/** Whether what a run found still speaks of the project. */
export function freshnessOf(judged: JudgedOn, standard: StandardRef | null, present: Present | Fault): Freshness {
  if (judged.untrusted) return { state: "STALE", reasons: ["It was imported without a key to trust."] };
  if ("fault" in present) return { state: "STALE", reasons: [present.fault] };
  const reasons = [
    standard &&
      !present.standards.some(({ id, revision }) => id === standard.id && revision === standard.revision) &&
      `The project no longer binds ${standard.id} ${standard.revision} as it was judged.`,
    present.configDigest !== judged.configDigest &&
      "The corrections, the settings in onus.json or the reading of a standard have changed.",
    ![judged.before, judged.final].includes(present.source) && "The source has changed.",
    ![undefined, present.dependencies].includes(judged.dependencies) && "The installed dependencies have changed.",
  ].filter((reason) => typeof reason === "string");
  if (reasons.length > 0) return { state: "STALE", reasons };
  return { state: present.source === judged.final ? "CURRENT" : "NOT_APPLIED" };
}
