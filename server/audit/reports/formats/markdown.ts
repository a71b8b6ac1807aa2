import { abridge, plural } from "@/server/platform/words";
import { statusAndStrength, worstFirst, type Report, type Result, type Row } from "../report";

/** A comment on GitHub may have 65,536. */
export const MAX_MARKDOWN_CHARACTERS = 60_000;
const MAX_TEXT_CHARACTERS = 600;
const MAX_NOTES = 12;
const MARKS: Record<Result, string> = { PASSED: "✅", FAILED: "❌", UNDECIDED: "⚠️", EXCLUDED: "➖" };

/** A forge finds mentions, references and addresses after it has read the escapes. An invisible joiner breaks them. */
const REFERENCE = /[@#!~%$&](?=\S)|:(?=[^\s\d])|\bwww(?=\.)|\bGH(?=-\d)/gi;

function text(given: string): string {
  return abridge(given, MAX_TEXT_CHARACTERS)
    .replace(/\s+/g, " ")
    .replace(REFERENCE, "$&\u2060")
    .replace(/[\\`*_[\]{}<>|~&#$]/g, "\\$&");
}

function tableRow(row: Row): string {
  const { label, modality, result, text: words, grounds, nextStep, output } = row;
  const evidence = [grounds.join("; "), nextStep && `Next: ${nextStep}`, output && `Output of ${output}`];
  const cells = [`${label} (${modality})`, `${MARKS[result]} ${statusAndStrength(row)}`, words].map(text);
  return `| ${cells.join(" | ")} | ${evidence.filter(Boolean).map(text).join("<br>")} |`;
}

export function write({ title, verdict, result, scope, facts, notes, rows }: Report): string {
  const lines = [
    `## ${MARKS[result]} ${text(verdict)}`,
    "",
    `${text(title)}. ${text(scope)}`,
    "",
    ...facts.map(({ name, value }) => `- **${name}:** ${text(value)}`),
    ...notes.slice(0, MAX_NOTES).map((note) => `- **Note:** ${text(note)}`),
    ...(notes.length > MAX_NOTES ? [`- And ${plural(notes.length - MAX_NOTES, "more note")}.`] : []),
    ...(rows.length > 0 ? ["", "| Provision | Status | Text | Evidence |", "| --- | --- | --- | --- |"] : []),
  ];
  const sorted = worstFirst(rows);
  const leftOut = (rest: Row[]): string => {
    const count = (wanted: Result): number => rest.filter((row) => row.result === wanted).length;
    return `\nLeft out for length: ${plural(rest.length, "provision")}, of which ${count("FAILED")} violated and ${count("UNDECIDED")} undecided. The HTML report has them all.`;
  };
  let room = MAX_MARKDOWN_CHARACTERS - lines.join("\n").length - leftOut(sorted).length - 2;
  for (const [index, row] of sorted.entries()) {
    const line = tableRow(row);
    room -= line.length + 1;
    lines.push(room < 0 ? leftOut(sorted.slice(index)) : line);
    if (room < 0) break;
  }
  return `${lines.join("\n")}\n`;
}
