import { sentencesOf } from "../sentences";

/** No more of a passage is read for one provision, so that a huge paragraph costs no more than its length. */
export const REACH = 1200;

export const LONGEST = { item: 55, name: 110, sentence: 280 };

export function cut(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most).replace(/ \S*$/, "")} …`;
}

/** Whether a text has the words of a cutting. */
export function holds(text: string, cutting: string): boolean {
  return text.includes(cutting.replace(/ …$|[.:]$/, ""));
}

export function sentencesIn(text: string): string[] {
  return sentencesOf(text).map(({ start, end }) => text.slice(start, end));
}

export function firstSentence(text: string): string {
  return sentencesIn(text.slice(0, REACH))[0] ?? "";
}

/** Nearest first. */
export function sentencesBefore(text: string, end: number = text.length): string[] {
  const start = Math.max(0, end - REACH);
  return sentencesIn(text.slice(start, end))
    .slice(start > 0 ? 1 : 0)
    .reverse();
}

/** What is shorter is a label. */
export function isSentence(text: string): boolean {
  return text.split(" ", 3).length === 3;
}
