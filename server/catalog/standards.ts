import { basename } from "node:path";
import { z } from "zod";
import { SITE_CHAIN } from "@/server/audit/chain";
import { appendEvents } from "@/server/audit/trail";
import { digestOf, sha256 } from "@/server/base/digest";
import { InputError } from "@/server/base/errors";
import { database, transact } from "@/server/db/client";
import { columnsSchema } from "@/server/projects/config";
import type { StandardRef } from "@/server/projects/provision-ref";
import { applyCorrections } from "@/server/standards/corrections/apply";
import type { Correction } from "@/server/standards/corrections/correction";
import { documentSchema, type Modality, type StandardDocument } from "@/server/standards/document";
import type { ReadOptions } from "@/server/standards/formats/blocks";
import { Standard } from "@/server/standards/standard";
import { correctionsInForce } from "./correction-rows";

export const CACHED_STANDARDS = 8;
const CACHED_OVERLAYS = 3;
const NAME = /^[^\p{Cc}]{1,120}$/u;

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
}: StandardDocument): z.infer<typeof summarySchema> {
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

export async function standardSource({
  id,
  revision,
}: StandardRef): Promise<{ source: Uint8Array; sourceName: string }> {
  await standardSummary({ id, revision });
  return (await database()).standard.findUniqueOrThrow({
    where: { id_revision: { id, revision } },
    select: { source: true, sourceName: true },
  });
}

const cache = new Map<string, Standard>();

/** A stored revision never changes, so it is parsed once. */
export async function loadStoredStandard({ id, revision }: StandardRef): Promise<Standard> {
  const key = JSON.stringify([id, revision]);
  let standard = cache.get(key);
  if (!standard) {
    await standardSummary({ id, revision });
    const row = await (
      await database()
    ).standard.findUniqueOrThrow({ where: { id_revision: { id, revision } }, select: { document: true } });
    standard = new Standard(id, revision, documentSchema.parse(JSON.parse(row.document)));
  }
  cache.delete(key);
  cache.set(key, standard);
  for (const oldest of [...cache.keys()].slice(0, -CACHED_STANDARDS)) cache.delete(oldest);
  return standard;
}

const overlays = new WeakMap<Standard, Map<string, Standard>>();

export async function loadStandardWith(ref: StandardRef, corrections: readonly Correction[]): Promise<Standard> {
  const stored = await loadStoredStandard(ref);
  const known = overlays.get(stored) ?? new Map<string, Standard>();
  const key = digestOf(corrections);
  const standard = known.get(key) ?? applyCorrections(stored, corrections);
  overlays.set(stored, known.set(key, standard));
  for (const oldest of [...known.keys()].slice(0, -CACHED_OVERLAYS)) known.delete(oldest);
  return standard;
}

/** With the database's corrections. A project adds those of its file: see `loadProject`. */
export async function loadStandard(ref: StandardRef): Promise<Standard> {
  return loadStandardWith(ref, await correctionsInForce(ref));
}

/** Counted after corrections, where `listStandards` gives what was extracted. */
export async function listCorrectedStandards(): Promise<StandardSummary[]> {
  const summaries: StandardSummary[] = [];
  const touched = await (await database()).correction.groupBy({ by: ["standardId"] });
  for (const summary of await listStandards()) {
    const corrections = touched.some(({ standardId }) => standardId === summary.id)
      ? await correctionsInForce(summary)
      : [];
    const corrected = corrections.length > 0 && (await loadStandardWith(summary, corrections));
    summaries.push(corrected ? { ...summary, ...summarise(corrected.document) } : summary);
  }
  return summaries;
}

export type AddedStandard = StandardSummary & { created: boolean };

export interface NewStandard extends StandardRef, ReadOptions {
  fileName: string;
  bytes: Uint8Array;
  actor: string;
}

async function read(bytes: Uint8Array, fileName: string, options?: ReadOptions): Promise<StandardDocument> {
  const { readStandard } = await import("@/server/standards/read-standard");
  return readStandard(bytes, fileName, options);
}

function namedColumns({ columns }: ReadOptions): ReadOptions["columns"] {
  return columns?.text || columns?.id ? columns : undefined;
}

/** Whether reading these bytes again could give nothing new. */
export function isStoredAs(stored: StandardSummary, digest: string, given: ReadOptions): boolean {
  const columns = namedColumns(given);
  const sameColumns = !columns || (columns.text === stored.columns?.text && columns.id === stored.columns?.id);
  return stored.sourceDigest === digest && sameColumns;
}

/** A copy saved with other line endings has other bytes, and is still the same revision. */
async function assertSameContent(stored: StandardSummary, { bytes, fileName, columns }: NewStandard): Promise<void> {
  if (isStoredAs(stored, sha256(bytes), { columns })) return;
  const { source, sourceName } = await standardSource(stored);
  const content = ({ provisions, strayKeywords }: StandardDocument): string => digestOf([provisions, strayKeywords]);
  // The stored source, read with the columns named now, would hide that it was stored with others.
  const kept = namedColumns({ columns })
    ? (await loadStoredStandard(stored)).document
    : await read(source, sourceName, { columns: stored.columns });
  if (content(await read(bytes, fileName, { columns })) === content(kept)) return;
  throw new InputError(
    `${stored.id} ${stored.revision} is already stored, and ${fileName} has different provisions. ` +
      "A stored revision is never overwritten: give this text a revision of its own.",
    "CONFLICT",
  );
}

/** Adding the same text again changes nothing. */
export async function addStandard(given: NewStandard): Promise<AddedStandard> {
  const ref = { id: given.id.trim(), revision: given.revision.trim() };
  for (const [part, value] of Object.entries(ref)) {
    if (!NAME.test(value)) throw new InputError(`A standard's ${part} must be one line of 1 to 120 characters.`);
  }
  const [stored] = await listStandards(ref);
  if (stored) return assertSameContent(stored, given).then(() => ({ ...stored, created: false }));

  const sourceName = basename(given.fileName);
  const document = await read(given.bytes, sourceName, given);
  const summary = { ...summarise(document), columns: namedColumns(given) };
  const origin = { sourceName, sourceDigest: sha256(given.bytes) };
  try {
    await transact(async (transaction) => {
      const content = {
        summary: JSON.stringify(summary),
        document: JSON.stringify(document),
        source: new Uint8Array(given.bytes),
      };
      await transaction.standard.create({ data: { ...ref, ...origin, ...content }, select: { id: true } });
      await appendEvents(transaction, SITE_CHAIN, given.actor, [
        { kind: "standard.added", standard: ref, ...origin, provisions: summary.provisions },
      ]);
    });
  } catch (error) {
    // Another process may have stored this revision meanwhile.
    if ((await listStandards(ref)).length === 0) throw error;
    return addStandard(given);
  }
  return { ...(await standardSummary(ref)), created: true };
}
