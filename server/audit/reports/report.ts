import type { PassOrFail } from "@/server/engine/pass-or-fail";
import type { Cause } from "@/server/engine/verdict/gate-report";
import { strengthSchema, type Status } from "@/server/engine/verdict/judgement";
import { wordsInContext } from "@/server/standards/provision-ref";

/** EXCLUDED is outside the verdict: declared not applicable, or only quoted in an answer. */
export type Result = PassOrFail | "EXCLUDED";

export interface Row {
  /** With `standard`, unique in a report. */
  instanceId: string;
  standard: string;
  label: string;
  section: string;
  modality: string;
  text: string;
  /** Empty where the text stands alone. */
  context: string;
  applicability: string;
  status: string;
  /** Empty unless it is satisfied. */
  strength: string;
  result: Result;
  /** Whether it can decide the verdict. A recommendation cannot. */
  required: boolean;
  grounds: string[];
  nextStep: string;
  /** The deciding line comes first. */
  locations: { file: string; line: number }[];
  /** Each in words, and as a diff if its edit could be made. */
  counterexamples: { outcome: string; words: string; diff: string }[];
  /** What its checks printed, where they did not pass. */
  output: string;
}

/** What every format says, whether of a run or of a matrix. */
export interface Report {
  /** For a file, without an extension. */
  name: string;
  title: string;
  at: string;
  verdict: string;
  result: PassOrFail;
  /** What the verdict covers and what it does not, after whatever weakens it. Every format puts it beside the verdict. */
  scope: string;
  facts: { name: string; value: string }[];
  /** Of a question, in a model's or a coder's words. */
  answer?: string;
  notes: string[];
  rows: Row[];
  /** Where `onus.json` lies in the repository, if not at its root. */
  settingsFile?: string;
  /** Of a gate: its rows, with each cause once. */
  causes?: Cause[];
}

export function resultOfStatus(status: Status | null | undefined): Result {
  if (status === "SATISFIED") return "PASSED";
  return status === "VIOLATED" ? "FAILED" : "UNDECIDED";
}

export function inWords(constant: string): string {
  return constant.charAt(0) + constant.slice(1).toLowerCase().replaceAll("_", " ");
}

const URGENCY: Result[] = ["FAILED", "UNDECIDED", "PASSED", "EXCLUDED"];

export function worstFirst(rows: readonly Row[]): Row[] {
  return rows.toSorted(
    (a, b) => URGENCY.indexOf(a.result) - URGENCY.indexOf(b.result) || Number(b.required) - Number(a.required),
  );
}

/** "Satisfied, challenged" */
export function statusAndStrength({ status, strength }: Pick<Row, "status" | "strength">): string {
  return strength ? `${status}, ${strength.toLowerCase()}` : status;
}

/** "3 challenged, 40 tested" */
export function strengthTotals(rows: readonly Row[]): string {
  const counts = strengthSchema.options.map((strength) => {
    const count = rows.filter((row) => row.required && row.strength === inWords(strength)).length;
    return count > 0 && `${count} ${strength.toLowerCase()}`;
  });
  return counts.filter(Boolean).join(", ");
}

/** A row's provision and finding, a line for each part. */
export function findingLines(row: Row): string[] {
  const { label, grounds, nextStep, output } = row;
  return [
    `${label}: ${wordsInContext(row)}`,
    `${statusAndStrength(row)}.`,
    ...grounds,
    nextStep && `Next: ${nextStep}`,
    output,
  ].filter(Boolean);
}

/** All that a report says beside its rows, as names and values. */
export function summaryOf({ verdict, scope, facts, answer, notes }: Report): Report["facts"] {
  return [
    { name: "Verdict", value: verdict },
    { name: "Scope", value: scope },
    ...facts,
    ...(answer ? [{ name: "Answer", value: answer }] : []),
    ...notes.map((value) => ({ name: "Note", value })),
  ];
}

/** The columns of the formats that are tables. */
export const COLUMNS: { name: string; width: number; of: (row: Row) => string }[] = [
  { name: "ID", width: 16, of: (row) => row.label },
  { name: "Requirement", width: 70, of: (row) => row.text },
  { name: "Status", width: 20, of: (row) => row.status },
  { name: "Modality", width: 12, of: (row) => row.modality },
  { name: "Applicability", width: 16, of: (row) => row.applicability },
  { name: "Evidence", width: 60, of: (row) => row.grounds.join("\n") },
  { name: "Next step", width: 40, of: (row) => row.nextStep },
  { name: "Source", width: 24, of: (row) => row.locations.map(({ file, line }) => `${file}:${line}`).join("\n") },
  { name: "Check output", width: 40, of: (row) => row.output },
  { name: "Standard", width: 16, of: (row) => row.standard },
  { name: "Section", width: 10, of: (row) => row.section },
  // Last, since programs read the columns before them by their places.
  { name: "Strength", width: 14, of: (row) => row.strength },
  { name: "Context", width: 40, of: (row) => row.context },
];
