import { InputError } from "@/server/platform/errors";
import { primaryCheckout } from "./checkout";
import type { StepResult } from "./decide";
import type { Envelope } from "./envelope";
import { requireMission } from "./mission";
import { answerAdvance, answerQuery, takeReading, type Reading } from "./reading";
import { writeRun } from "./snapshot";

export { RESULTS, type StepResult } from "./decide";
export { exitCodeOf, type Envelope } from "./envelope";

export interface Question {
  /** Any folder of the repository, or of one of its worktrees. */
  root: string;
  slug: string;
  /** Work that this agent holds is resumed before another's. */
  agent?: string | null;
}

function look({ root: folder, slug, agent }: Question): Reading {
  const { root } = primaryCheckout(folder);
  requireMission(root, slug);
  if (agent?.trim() === "") throw new InputError("The agent's name is empty.");
  return takeReading(root, slug, agent?.trim() ?? null);
}

/** What is to be done now. Writes nothing. A broken mission is a blocked answer; an unknown one is an `InputError`. */
export async function query(question: Question): Promise<Envelope> {
  return answerQuery(look(question));
}

/** Reports the issued step's result. Writes Onus's snapshot only if the run really moves. */
export async function advance(question: Question & { result: StepResult; dryRun?: boolean }): Promise<Envelope> {
  const reading = look(question);
  const { envelope, moved } = answerAdvance(reading, question.result);
  if (!moved || question.dryRun) return envelope;
  const id = envelope.run_id ?? crypto.randomUUID().replaceAll("-", "");
  await writeRun(reading.root, reading.slug, id, moved);
  return { ...envelope, run_id: id };
}
