import { z } from "zod";
import { filesAwaitingReview } from "@/server/audit/proposal";
import { loadArtifact } from "@/server/platform/db/artifacts";
import { InputError } from "@/server/platform/errors";
import { fileChangeSchema } from "@/server/platform/git/file-change";
import type { RunDetail } from "../read-runs";
import { emptyItem, itemSchema } from "./items";
import { settingsEditSchema } from "./settings-edits";

const listedItemSchema = z.object({
  item: itemSchema,
  /** Its share of `onus.json`. */
  settings: z.array(settingsEditSchema),
  /** The tests that it adds, changes or removes. */
  tests: z.array(z.object({ path: z.string(), key: z.string() })),
});
export type ListedItem = z.infer<typeof listedItemSchema>;

/** `before` is what a rejection puts back. For source that holds tests, that is the new source with the old tests. */
const proposedFileSchema = fileChangeSchema.extend({
  /** The stored contents. A run of an earlier release has none. */
  digests: z.object({ before: z.string().nullable(), after: z.string().nullable() }).nullable(),
});
export type ProposedFile = z.infer<typeof proposedFileSchema>;

const listingSchema = z.object({
  listed: z.array(listedItemSchema),
  files: z.array(proposedFileSchema),
  /** What the items of files show. */
  diff: z.string(),
});
export type Listing = z.infer<typeof listingSchema>;

/** An export holds no items, and earlier releases stored none. Such a run has one for each file. */
export async function listingOf({ record, outcome }: RunDetail): Promise<Listing> {
  const final = record.epochs.at(-1);
  if (final?.listed && !outcome?.imported)
    return listingSchema.parse(JSON.parse((await loadArtifact(final.listed.digest)).toString()));
  const held = new Set(final && filesAwaitingReview(final));
  const files = final?.changes.filter(({ path }) => held.has(path)) ?? [];
  if (!final?.diffDigest || files.length === 0)
    throw new InputError("This run has no edits that wait to be accepted.", "NOT_FOUND");
  return {
    listed: files.map(({ path }) => ({ item: emptyItem(path, "file"), settings: [], tests: [] })),
    files: files.map((file) => ({ ...file, digests: null })),
    diff: (await loadArtifact(final.diffDigest)).toString(),
  };
}
