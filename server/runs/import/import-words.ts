import { plural } from "@/server/platform/words";
import type { ImportResult } from "./import-run";

/** For the terminal and the screen alike. */
export function importSentences({ runId, effect, keyId, trusted, remarksLeftOut }: ImportResult): string[] {
  const effects = {
    IMPORTED: `Imported run ${runId}.`,
    TRUSTED: `Run ${runId} was here already, and is now trusted.`,
    ALREADY_HERE: `Run ${runId} is here already. Nothing changed.`,
  };
  return [
    effects[effect],
    trusted
      ? `It is signed by the trusted key ${keyId}.`
      : `It is signed by ${keyId}, which was not given as trusted, so it counts for nothing in the matrix.`,
    ...(remarksLeftOut > 0 ? [`Left out: ${plural(remarksLeftOut, "remark")} of reviewers.`] : []),
  ];
}
