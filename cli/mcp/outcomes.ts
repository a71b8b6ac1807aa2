import type { Position } from "@/server/engine/verdict/position";
import { abridge } from "@/server/platform/words";

const MAX_MESSAGE_CHARACTERS = 1500;

export function shortened(message: string | null | undefined): string | undefined {
  return message ? abridge(message, MAX_MESSAGE_CHARACTERS) : undefined;
}

type Found = Pick<Position, "label"> &
  Partial<Pick<Position, "status" | "strength" | "grounds" | "nextStep" | "failure">>;

/** A provision in few words. Only one that falls short has its reasons. */
export function outcomeOf({ label, status, strength, grounds, nextStep, failure }: Found): object {
  const reasons = strength !== "CHALLENGED" && { why: grounds?.map(shortened), next: nextStep?.text };
  return { label, status, strength: strength ?? undefined, ...reasons, said: shortened(failure?.message) };
}
