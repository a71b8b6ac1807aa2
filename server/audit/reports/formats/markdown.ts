import { briefMessage } from "@/server/engine/verdict/gate-report";
import { abridge, listSome, plural } from "@/server/platform/words";
import { wordsInContext } from "@/server/standards/provision-ref";
import { inWords, statusAndStrength, worstFirst, type Report, type Result, type Row } from "../report";

/** A comment on GitHub may have 65,536. */
export const MAX_MARKDOWN_CHARACTERS = 60_000;
const MAX_TEXT_CHARACTERS = 600;
/** Escapes can make it four times as long. */
const MAX_ANSWER_CHARACTERS = 12_000;
const MAX_NOTES = 12;
const MAX_CAUSES = 12;
const MAX_LABELS = 20;
const MARKS: Record<Result, string> = { PASSED: "✅", FAILED: "❌", UNDECIDED: "⚠️", EXCLUDED: "➖" };

/** A forge finds mentions, references and addresses after it has read the escapes. An invisible joiner breaks them. */
const REFERENCE = /[@#!~%$&](?=\S)|:(?=[^\s\d])|\bwww(?=\.)|\bGH(?=-\d)/gi;

function text(given: string): string {
  return escaped(abridge(given, MAX_TEXT_CHARACTERS));
}

function escaped(given: string): string {
  return given
    .replace(/\s+/g, " ")
    .replace(REFERENCE, "$&\u2060")
    .replace(/[\\`*_[\]{}<>|~&#$]/g, "\\$&");
}

function answerLines(answer: string): string[] {
  const lines = abridge(answer, MAX_ANSWER_CHARACTERS).split("\n").map(escaped);
  return ["", `**Answer:** ${lines.join("<br>")}`];
}

function tableRow(row: Row): string {
  const { label, modality, result, grounds, nextStep, output } = row;
  const evidence = [grounds.join("; "), nextStep && `Next: ${nextStep}`, output && `Output of ${output}`];
  const cells = [`${label} (${modality})`, `${MARKS[result]} ${statusAndStrength(row)}`, wordsInContext(row)].map(text);
  return `| ${cells.join(" | ")} | ${evidence.filter(Boolean).map(text).join("<br>")} |`;
}

/** For a pull request's comment: each cause once, and the particulars folded away. */
function gateComment({ verdict, result, scope, facts, notes, causes = [] }: Report): string {
  const blocks = causes
    .slice(0, MAX_CAUSES)
    .flatMap(({ effect, labels, summary, message, nextStep }) => [
      `**${inWords(effect)}:** ${text(listSome(labels, MAX_LABELS))}`,
      ...(effect === "GAINED"
        ? []
        : [[summary, ...briefMessage(message)].map((line) => `> ${text(line)}`).join("<br>\n")]),
      ...(nextStep && result !== "PASSED" ? [`Next: ${text(nextStep)}`] : []),
    ]);
  const rest =
    causes.length > MAX_CAUSES
      ? [`And ${plural(causes.length - MAX_CAUSES, "more cause")}. The HTML report has them all.`]
      : [];
  const details = facts.map(({ name, value }) => `- **${name}:** ${text(value)}`).join("\n");
  const parts = [
    `## ${MARKS[result]} ${text(verdict)}`,
    ...blocks,
    ...rest,
    ...notes.slice(0, MAX_NOTES).map((note) => `Note: ${text(note)}`),
    text(scope),
  ];
  return `${parts.join("\n\n")}\n\n<details><summary>What was judged</summary>\n\n${details}\n\n</details>\n`;
}

export function write(report: Report): string {
  if (report.causes) return gateComment(report);
  const { title, verdict, result, scope, facts, answer, notes, rows } = report;
  const lines = [
    `## ${MARKS[result]} ${text(verdict)}`,
    "",
    `${text(title)}. ${text(scope)}`,
    "",
    ...facts.map(({ name, value }) => `- **${name}:** ${text(value)}`),
    ...notes.slice(0, MAX_NOTES).map((note) => `- **Note:** ${text(note)}`),
    ...(notes.length > MAX_NOTES ? [`- And ${plural(notes.length - MAX_NOTES, "more note")}.`] : []),
    ...(answer ? answerLines(answer) : []),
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
