import { z } from "zod";
import { modalitySchema, type LooseKeyword } from "@/server/standards/document";

// Kept in the database, in `onus.corrections.json` and in audit events: a shape may gain an optional field, no more.

export const MAX_CORRECTION_TEXT = 20_000;

const words = (most: number): z.ZodString =>
  z.string().trim().min(1, "must not be empty").max(most, `must be at most ${most} characters`);

/** `occurrence` counts from 1 among keywords that are otherwise alike, so that settling one leaves the next open. */
export const keywordRefSchema = z.strictObject({
  section: z.string(),
  keyword: z.string(),
  context: z.string(),
  occurrence: z.int().min(1),
});
export type KeywordRef = z.infer<typeof keywordRefSchema>;

export const reasonSchema = words(2000);
/** `batch` is shared by the corrections that one action made. */
const grounds = {
  reason: reasonSchema,
  by: z.string().optional(),
  at: z.string().optional(),
  batch: z.string().optional(),
};
const statement = { text: words(MAX_CORRECTION_TEXT), modality: modalitySchema };
/** `provision` is an instance id, so that a correction cannot land on other words under the same label. */
const target = { section: words(200), provision: words(300) };

const addSchema = z.strictObject({
  action: z.literal("add"),
  section: words(200),
  label: words(120),
  ...statement,
  settles: keywordRefSchema.optional(),
  /** The other keywords of the same sentence. */
  alsoSettles: z.array(keywordRefSchema).optional(),
  ...grounds,
});
const others = [
  z.strictObject({ action: z.literal("correct"), ...target, ...statement, ...grounds }),
  z.strictObject({ action: z.literal("dismiss"), ...target, ...grounds }),
  z.strictObject({ action: z.literal("restore"), ...target, ...grounds }),
  z.strictObject({ action: z.literal("dismiss-keyword"), ...keywordRefSchema.shape, ...grounds }),
] as const;

export const correctionSchema = z.discriminatedUnion("action", [addSchema, ...others]);
export type Correction = z.infer<typeof correctionSchema>;
export type CorrectionOf<A extends Correction["action"]> = Extract<Correction, { action: A }>;

/** What a reviewer asks for. An added provision with no label takes the next one of its section. */
export const draftSchema = z.discriminatedUnion("action", [addSchema.partial({ label: true }), ...others]);
export type Draft = z.infer<typeof draftSchema>;

/** A correction that was left out, and why. */
export interface Misfit {
  correction: Correction;
  cause: string;
}

export interface Overlay {
  applied: Correction[];
  misfits: Misfit[];
}

export function keywordKey({ section, keyword, context, occurrence }: KeywordRef): string {
  return JSON.stringify([section, keyword, context, occurrence]);
}

export function keywordRefs(keywords: readonly LooseKeyword[]): KeywordRef[] {
  const seen = new Map<string, number>();
  return keywords.map(({ section, keyword, context }) => {
    const key = keywordKey({ section, keyword, context, occurrence: 0 });
    const occurrence = (seen.get(key) ?? 0) + 1;
    seen.set(key, occurrence);
    return { section, keyword, context, occurrence };
  });
}

/** From each key that a correction may hold, former ones too, to the present key of that keyword. */
export function presentKeys(keywords: readonly LooseKeyword[]): Map<string, string> {
  const keysOf = (list: readonly LooseKeyword[]): string[] => keywordRefs(list).map(keywordKey);
  const present = keysOf(keywords);
  const keys = new Map(present.map((key) => [key, key]));
  for (let age = 0; keywords.some(({ formerContexts }) => formerContexts?.[age]); age++) {
    const former = keysOf(keywords.map((each) => ({ ...each, context: each.formerContexts?.[age] ?? each.context })));
    former.forEach((key, at) => keys.set(key, keys.get(key) ?? present[at] ?? key));
  }
  return keys;
}

export function settledKeywords(correction: Correction): KeywordRef[] {
  if (correction.action === "add") return [correction.settles ?? [], correction.alsoSettles ?? []].flat();
  return correction.action === "dismiss-keyword" ? [correction] : [];
}

/** The label of the provision that it concerns. */
export function labelOf(correction: Exclude<Correction, { action: "dismiss-keyword" }>): string {
  return correction.action === "add" ? correction.label : correction.provision.replace(/@[^@]*$/, "");
}

export function isDismissal({ action }: Correction): boolean {
  return action === "dismiss" || action === "dismiss-keyword";
}

/** A noun phrase: "the dismissal of Rule 2-1". */
export function correctionName(correction: Correction): string {
  if (correction.action === "dismiss-keyword")
    return `the dismissal of a stray "${correction.keyword}" in section ${correction.section}`;
  const noun = { add: "addition", correct: "correction", dismiss: "dismissal", restore: "taking back" }[
    correction.action
  ];
  return `the ${noun} of ${labelOf(correction)}`;
}
