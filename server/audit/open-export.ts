import { MEGABYTE } from "@/server/platform/read-file";
import { remarkChainOf, type Entry } from "./chain";
import { isStep } from "./events";
import { parsePublicKey } from "./proof/signature";
import { verifyExport, type Verification } from "./proof/verify";
import { timelineOf, type Moment } from "./timeline";

const MOST_STEPS = 500;
const MOST_CHARACTERS = 16 * MEGABYTE;

export interface OpenedExport extends Verification {
  /** Those before the first event at fault. */
  moments: Moment[];
  reviewers: Moment[];
  /** Events that were checked like the rest, and are too many to show. */
  leftOut: number;
}

/** Verifies an export as it arrives, and stores nothing. `key` is the text of a public key to trust. */
export async function openExport(chunks: AsyncIterable<Uint8Array>, key?: string): Promise<OpenedExport> {
  const kept: Entry[] = [];
  let [steps, characters, leftOut] = [0, 0, 0];
  const onEntry = (entry: Entry): void => {
    const tooMany = isStep(entry.event) && ++steps > MOST_STEPS;
    if (tooMany || (characters += JSON.stringify(entry).length) > MOST_CHARACTERS) leftOut++;
    else kept.push(entry);
  };
  const result = await verifyExport(chunks, { trustedKey: key ? parsePublicKey(key, "The key") : undefined, onEntry });
  const { runId, faultAt, valid, regressions, lostEvidence } = result;
  return {
    ...result,
    moments: timelineOf(kept.filter(({ chainId, seq }) => chainId === runId && seq < (faultAt ?? Infinity))).map(
      (moment) => (moment.event.kind === "verdict.reached" ? { ...moment, regressions, lostEvidence } : moment),
    ),
    // Only the file's closing signature vouches for these.
    reviewers: valid ? timelineOf(kept.filter(({ chainId }) => chainId === remarkChainOf(runId ?? ""))) : [],
    leftOut,
  };
}
