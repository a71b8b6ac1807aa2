import { z } from "zod";
import type { Pass } from "@/server/platform/model/records";
import { listSome, plural } from "@/server/platform/words";
import { provisionRefSchema, type ProvisionRef } from "@/server/standards/provision-ref";

export const budgetSchema = z.object({ batch: z.number().int(), minutes: z.number(), tokens: z.number().int() });
export type Budget = z.infer<typeof budgetSchema>;
export const DEFAULT_BUDGET: Budget = { batch: 10, minutes: 60, tokens: 5_000_000 };

export const demonstrationOrderSchema = budgetSchema.extend({
  standardId: z.string(),
  /** Null for the whole standard. */
  section: z.string().nullable(),
  /** The run that it goes on from, and that run's last draft. */
  resumes: z.object({ runId: z.string(), digest: z.string() }).optional(),
});
export type DemonstrationOrder = z.infer<typeof demonstrationOrderSchema>;

/** What the work on one provision came to. It decides nothing: the proposal is examined afresh. */
export const attainmentSchema = z.enum(["SUSPECTED", "CHALLENGED", "TESTED", "NOT_APPLICABLE", "WEAK", "UNBOUND"]);
export type Attainment = z.infer<typeof attainmentSchema>;

export const ATTAINMENTS: Record<Attainment, string> = {
  SUSPECTED: "suspected violation",
  CHALLENGED: "challenged",
  TESTED: "tested, with no usable counterexample",
  NOT_APPLICABLE: "proposed as not applicable",
  WEAK: "bound, but not demonstrated",
  UNBOUND: "left without a test",
};

const settledSchema = z.object({ provision: provisionRefSchema, attainment: attainmentSchema, remark: z.string() });
export type Settled = z.infer<typeof settledSchema>;

export const taskSchema = z.enum(["SURVEY", "BIND", "CHALLENGE", "RECHALLENGE", "TRY", "MEND"]);
export type Task = z.infer<typeof taskSchema>;

/** Whose turn a task is. The others are Onus's own. */
export const PASS_OF_TASK: Partial<Record<Task, Pass>> = {
  BIND: "AUTHOR",
  MEND: "AUTHOR",
  CHALLENGE: "CHALLENGER",
  RECHALLENGE: "CHALLENGER",
};

export const taskStartedSchema = z.object({ task: taskSchema, provisions: z.array(provisionRefSchema) });

/** `digest` names the stored draft. `settled` are those that have been since the last. */
export const draftSavedSchema = z.object({
  digest: z.string(),
  total: z.number().int(),
  settled: z.array(settledSchema),
});

const TASKS: Record<Task, string> = {
  SURVEY: "Onus looks at the present evidence on",
  BIND: "The author finds or writes tests for",
  CHALLENGE: "The challenger, who sees no tests, writes counterexamples to",
  RECHALLENGE: "The challenger rewrites the counterexamples that could not be run, to",
  TRY: "Onus runs the tests, with and without the counterexamples, of",
  MEND: "The author has one try at mending the tests of",
};

export function taskSentence({ task, provisions }: { task: Task; provisions: readonly ProvisionRef[] }): string {
  return `${TASKS[task]} ${listSome(provisions.map(({ label }) => label))}.`;
}

export function countAttainments(settled: readonly Settled[]): { attainment: Attainment; words: string }[] {
  return attainmentSchema.options.flatMap((attainment) => {
    const [count, name] = [settled.filter((each) => each.attainment === attainment).length, ATTAINMENTS[attainment]];
    return count === 0
      ? []
      : { attainment, words: attainment === "SUSPECTED" ? plural(count, name) : `${count} ${name}` };
  });
}

/** ": 1 suspected violation; 8 challenged", or nothing. */
export function attainmentsClause(settled: readonly Settled[]): string {
  const counts = countAttainments(settled).map(({ words }) => words);
  return counts.length > 0 ? `: ${counts.join("; ")}` : "";
}

export function draftSentence({ total, settled }: z.infer<typeof draftSavedSchema>): string {
  return `The work on ${plural(total, "open requirement")} was saved${attainmentsClause(settled)}.`;
}
