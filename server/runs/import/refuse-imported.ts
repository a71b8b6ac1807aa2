import { InputError } from "@/server/platform/errors";
import type { RunSummary } from "../read-runs";

/** An imported run's order and changes are a stranger's words, and nothing is done on them. */
export function refuseImported({ outcome }: Pick<RunSummary, "outcome">, done: string): void {
  if (outcome?.imported) throw new InputError(`An imported run cannot be ${done}.`, "CONFLICT");
}
