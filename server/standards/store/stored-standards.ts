import { basename } from "node:path";
import { z } from "zod";
import { appendToSite } from "@/server/audit/trail";
import { database, transact, type Prisma } from "@/server/platform/db/client";
import { sha256 } from "@/server/platform/digest";
import { InputError } from "@/server/platform/errors";
import { columnsSchema } from "@/server/projects/config/config";
import { contentOf } from "../content";
import { documentSchema, type Modality, type StandardDocument } from "../document";
import { LATEST_EDITION } from "../edition";
import type { ReadOptions } from "../formats/blocks";
import type { StandardRef } from "../provision-ref";
import { readStandard } from "../read-standard";
import { assertNameable } from "./names";
import { retirementOf } from "./retired";

const summarySchema = z.object({
  title: z.string(),
  format: z.string(),
  sections: z.number().int(),
  /** Normative ones; informative text is counted apart. */
  provisions: z.number().int(),
  counts: z.object({ SHALL: z.number(), SHOULD: z.number(), MAY: z.number(), informative: z.number() }),
  strayKeywords: z.number().int(),
  warnings: z.array(z.string()),
  /** Those that were named when it was added. */
  columns: columnsSchema.optional(),
  /** Of the extraction that last read it. */
  edition: z.number().int().default(1),
});
export type StandardSummary = StandardRef &
  z.infer<typeof summarySchema> & { sourceName: string; sourceDigest: string; createdAt: string };

const SUMMARY_COLUMNS = {
  id: true,
  revision: true,
  sourceName: true,
  sourceDigest: true,
  summary: true,
  createdAt: true,
} as const;

export function summarise({
  title,
  format,
  sections,
  provisions,
  strayKeywords,
  warnings,
}: StandardDocument): Omit<z.infer<typeof summarySchema>, "edition"> {
  const count = (wanted: Modality | null): number => provisions.filter(({ modality }) => modality === wanted).length;
  return {
    title,
    format,
    sections: sections.length,
    provisions: provisions.length - count(null),
    counts: { SHALL: count("SHALL"), SHOULD: count("SHOULD"), MAY: count("MAY"), informative: count(null) },
    strayKeywords: strayKeywords.length,
    warnings,
  };
}

export async function listStandards(only?: StandardRef): Promise<StandardSummary[]> {
  const where = only && { id: only.id, revision: only.revision };
  const rows = await (
    await database()
  ).standard.findMany({ where, select: SUMMARY_COLUMNS, orderBy: [{ id: "asc" }, { createdAt: "asc" }] });
  return rows.map(({ summary, createdAt, ...row }) => ({
    ...row,
    ...summarySchema.parse(JSON.parse(summary)),
    createdAt: createdAt.toISOString(),
  }));
}

export async function standardSummary(ref: StandardRef): Promise<StandardSummary> {
  const [summary] = await listStandards(ref);
  if (summary) return summary;
  const others = (await listStandards()).filter(({ id }) => id.toLowerCase() === ref.id.toLowerCase());
  const stored =
    others.length > 0 ? ` Onus has ${others.map(({ id, revision }) => `${id} ${revision}`).join(", ")}.` : "";
  throw new InputError(
    `The standard ${ref.id} ${ref.revision} has not been added.${stored} Upload it, or run "onus standard add".`,
    "NOT_FOUND",
  );
}

async function readColumns<Select extends Prisma.StandardSelect>(
  { id, revision }: StandardRef,
  select: Select,
): Promise<Prisma.StandardGetPayload<{ select: Select }>> {
  return (await database()).standard.findUniqueOrThrow({ where: { id_revision: { id, revision } }, select });
}

export async function standardSource(ref: StandardRef): Promise<{ source: Uint8Array; sourceName: string }> {
  await standardSummary(ref);
  return readColumns(ref, { source: true, sourceName: true });
}

export async function storedDocument(ref: StandardRef): Promise<StandardDocument> {
  return documentSchema.parse(JSON.parse((await readColumns(ref, { document: true })).document));
}

export type AddedStandard = StandardSummary & { created: boolean };

export interface NewStandard extends StandardRef, ReadOptions {
  fileName: string;
  bytes: Uint8Array;
  actor: string;
}

function namedColumns({ columns }: ReadOptions): ReadOptions["columns"] {
  return columns?.text || columns?.id ? columns : undefined;
}

/** Whether reading these bytes again could give nothing new. */
export function isStoredAs(stored: StandardSummary, digest: string, given: ReadOptions): boolean {
  const columns = namedColumns(given);
  const sameColumns = !columns || (columns.text === stored.columns?.text && columns.id === stored.columns?.id);
  return stored.sourceDigest === digest && sameColumns && stored.edition >= LATEST_EDITION;
}

/** A copy saved with other line endings has other bytes, and is still the same revision. */
async function assertSameContent(stored: StandardSummary, { bytes, fileName, columns }: NewStandard): Promise<void> {
  if (isStoredAs(stored, sha256(bytes), { columns })) return;
  const { source, sourceName } = await standardSource(stored);
  // The stored source, read with the columns named now, would hide that it was stored with others.
  const kept = namedColumns({ columns })
    ? await storedDocument(stored)
    : await readStandard(source, sourceName, { columns: stored.columns, isStored: true });
  if (contentOf(await readStandard(bytes, fileName, { columns })) === contentOf(kept)) return;
  const state = (await retirementOf(stored))
    ? "no longer listed, but is kept for the runs and projects that used it"
    : "already stored";
  throw new InputError(
    `${stored.id} ${stored.revision} is ${state}, and ${fileName} has different provisions. ` +
      "A stored revision is never overwritten: give this text a revision of its own.",
    "CONFLICT",
  );
}

function contentColumns(document: StandardDocument, given: ReadOptions): { summary: string; document: string } {
  const summary = { ...summarise(document), columns: namedColumns(given), edition: LATEST_EDITION };
  return { summary: JSON.stringify(summary), document: JSON.stringify(document) };
}

/** Reads the stored file as a clean checkout would, so that the two agree. Old runs hold their own copy of the words. */
async function readAgain(stored: StandardSummary, { actor, onProgress }: NewStandard): Promise<StandardSummary> {
  const { id, revision, columns } = stored;
  const { source, sourceName, summary } = await readColumns(stored, { source: true, sourceName: true, summary: true });
  const document = await readStandard(source, sourceName, { columns, onProgress, isStored: true });
  await transact(async (transaction) => {
    // Another process may be doing the same.
    const { count } = await transaction.standard.updateMany({
      where: { id, revision, summary },
      data: contentColumns(document, stored),
    });
    const isNews = count > 0 && (document.changedInEdition ?? 1) > summarySchema.parse(JSON.parse(summary)).edition;
    if (isNews)
      await appendToSite(transaction, actor, {
        kind: "standard.reread",
        standard: { id, revision },
        edition: LATEST_EDITION,
      });
  });
  return standardSummary(stored);
}

/** Adding the same text again changes nothing. */
export async function addStandard(given: NewStandard): Promise<AddedStandard> {
  const ref = { id: given.id.trim(), revision: given.revision.trim() };
  assertNameable(ref);
  const [stored] = await listStandards(ref);
  if (stored) {
    const current = stored.edition < LATEST_EDITION ? await readAgain(stored, given) : stored;
    await assertSameContent(current, given);
    return { ...current, created: false };
  }

  const sourceName = basename(given.fileName);
  const document = await readStandard(given.bytes, sourceName, given);
  const origin = { sourceName, sourceDigest: sha256(given.bytes) };
  try {
    await transact(async (transaction) => {
      const content = { ...contentColumns(document, given), source: new Uint8Array(given.bytes) };
      await transaction.standard.create({ data: { ...ref, ...origin, ...content }, select: { id: true } });
      await appendToSite(transaction, given.actor, {
        kind: "standard.added",
        standard: ref,
        ...origin,
        provisions: summarise(document).provisions,
      });
    });
  } catch (error) {
    // Another process may have stored this revision meanwhile.
    if ((await listStandards(ref)).length === 0) throw error;
    return addStandard(given);
  }
  return { ...(await standardSummary(ref)), created: true };
}
