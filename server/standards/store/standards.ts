import { isDeepStrictEqual } from "node:util";
import { database } from "@/server/platform/db/client";
import { digestOf } from "@/server/platform/digest";
import { holdHeapFor } from "@/server/platform/heap";
import { applyCorrections } from "../corrections/apply";
import type { Correction } from "../corrections/correction";
import { correctionsInForce } from "../corrections/store/rows";
import { LATEST_EDITION } from "../edition";
import { isSameStandard, type StandardRef } from "../provision-ref";
import { compareStandards } from "../revisions/order";
import { Standard } from "../standard";
import { ingestStandard, type IngestOptions } from "./ingests";
import { listRetirements } from "./retired";
import {
  listStandards,
  standardSource,
  standardSummary,
  storedDocument,
  summarise,
  type StandardSummary,
} from "./stored-standards";

export * from "./stored-standards";

export const CACHED_STANDARDS = 8;
const CACHED_OVERLAYS = 3;

const cache = new Map<string, Standard>();

/** Once the latest edition has read it, a stored revision never changes, so it is parsed once. */
export async function loadStoredStandard({ id, revision }: StandardRef, options?: IngestOptions): Promise<Standard> {
  const { edition, columns, sourceDigest, createdAt } = await standardSummary({ id, revision });
  // Another process may have removed it, and stored another text under its name.
  const key = JSON.stringify([id, revision, sourceDigest, createdAt]);
  let standard = cache.get(key);
  if (!standard) {
    if (edition < LATEST_EDITION) {
      const { source, sourceName } = await standardSource({ id, revision });
      await ingestStandard({ id, revision, fileName: sourceName, bytes: source, columns, actor: "onus" }, options);
    }
    standard = new Standard(id, revision, await storedDocument({ id, revision }));
    holdHeapFor(standard.document.provisions.length);
  }
  cache.delete(key);
  cache.set(key, standard);
  for (const oldest of [...cache.keys()].slice(0, -CACHED_STANDARDS)) cache.delete(oldest);
  return standard;
}

const overlays = new WeakMap<Standard, Map<string, Standard>>();

export async function loadStandardWith(
  ref: StandardRef,
  corrections: readonly Correction[],
  options?: IngestOptions,
): Promise<Standard> {
  const stored = await loadStoredStandard(ref, options);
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

/** Whether they are one file under two names, as after a renaming. The first need not be stored. */
export async function isOneText(from: StandardRef, to: StandardRef): Promise<boolean> {
  const [[before], after] = [await listStandards(from), await standardSummary(to)];
  return before?.sourceDigest === after.sourceDigest && isDeepStrictEqual(before.columns, after.columns);
}

/** Those that people choose from, in the order of their revisions. `listStandards` has the retired ones too. */
export async function listedStandards(): Promise<StandardSummary[]> {
  const [stored, retired] = [await listStandards(), await listRetirements()];
  return stored.filter((each) => !retired.some((gone) => isSameStandard(gone, each))).sort(compareStandards);
}

/** Counted after corrections, where `listedStandards` gives what was extracted. */
export async function listCorrectedStandards(): Promise<StandardSummary[]> {
  const summaries: StandardSummary[] = [];
  const touched = await (await database()).correction.groupBy({ by: ["standardId"] });
  for (const summary of await listedStandards()) {
    const corrections = touched.some(({ standardId }) => standardId === summary.id)
      ? await correctionsInForce(summary)
      : [];
    const corrected = corrections.length > 0 && (await loadStandardWith(summary, corrections));
    summaries.push(corrected ? { ...summary, ...summarise(corrected.document) } : summary);
  }
  return summaries;
}
