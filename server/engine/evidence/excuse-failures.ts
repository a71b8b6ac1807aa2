import type { CommandResult } from "@/server/platform/processes/command-result";
import type { PrivateCopy } from "@/server/workspace/private-copy";

interface Result {
  outcome: string;
  ending: string;
  message?: string;
}

/** What one command decided, with each failure turned into an error if the private copy may be at fault. */
export async function excuseFailures<T extends Result>(
  copy: PrivateCopy,
  run: CommandResult,
  results: readonly T[],
): Promise<readonly T[]> {
  const isFailure = ({ outcome }: Result): boolean => outcome !== "PASSED";
  if (run.outcome === "PASSED" && !results.some(({ outcome }) => outcome === "FAILED")) return results;
  const said = [run.output, ...new Set(results.filter(isFailure).map(({ message }) => message))].join("\n");
  const cause = await copy.missing.causeOfFailure(run.command, said);
  return results.map((result) =>
    cause && isFailure(result) ? { ...result, outcome: "ERROR", ending: `${result.ending}, and ${cause}` } : result,
  );
}
