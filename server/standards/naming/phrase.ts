import { matchAt } from "@/server/standards/text";

export type Target = { kind: "provision"; label: string } | { kind: "section"; section: string };

/** A run of words that names one or more things, and the offset at which it ends. */
export interface Phrase {
  targets: Target[];
  /** Set where a title fits all of `targets`, and so names none for sure. */
  isAmbiguous?: boolean;
  end: number;
}

const SEPARATOR =
  /(?: \([^()\d]{1,80}\))?(?:( {0,3}(?:-{1,2}|\.{2,3}|…) {0,3}| {1,3}(?:up to|to|through|thru) {1,3})|[,;]? {1,3}(?:and\/or|and also|and|or|&|plus|as well as) {1,3}| {0,3}[,;/+&] {0,3})/iy;

/** What joins one member of a list, or one end of a range, to the next. */
export function separatorAt(text: string, at: number): { isRange: boolean; end: number } | null {
  const match = matchAt(SEPARATOR, text, at);
  return match && { isRange: match[1] !== undefined, end: at + match[0].length };
}

export const provisionTarget = (label: string): Target => ({ kind: "provision", label });
export const sectionTarget = (section: string): Target => ({ kind: "section", section });

export const nameOf = (target: Target): string => (target.kind === "section" ? target.section : target.label);
export const keyOfTarget = (target: Target): string => `${target.kind} ${nameOf(target)}`;
