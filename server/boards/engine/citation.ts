import * as z from "zod/mini";
import type { Transition } from "./log";

const SCHEME = "onus://runs/";
const metadataSchema = z.object({ review_source: z.string() });

export const citationOf = (runId: string): string => `${SCHEME}${runId}`;

/** The id of the run that a row cites. Spec Kitty takes `review_ref` for a file, so Onus's reviews now leave that alone. */
export function runCitedBy({ review_ref, policy_metadata }: Transition): string | null {
  const source = metadataSchema.safeParse(policy_metadata).data?.review_source ?? review_ref;
  const id = source?.startsWith(SCHEME) ? source.slice(SCHEME.length) : "";
  return /^[\w-]+$/.test(id) ? id : null;
}
