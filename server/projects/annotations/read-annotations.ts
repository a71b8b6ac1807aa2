import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { stretchesOf } from "@/server/platform/collections";
import { digestOf } from "@/server/platform/digest";
import { homeFolder } from "@/server/platform/folders";
import { MEGABYTE } from "@/server/platform/read-file";
import { saveKnown } from "@/server/workspace/known-hashes";
import type { AnnotatedSource, ProjectConfig } from "../config/config";
import { annotationSchema, type Annotation } from "./annotation";
import { annotationsInFile, readingsOf } from "./read-file";
import type { Source, SourceFile } from "./sources";

/** A larger file is data or generated. */
export const MAX_ANNOTATED_BYTES = 4 * MEGABYTE;
/** Raise it when the same file would be read otherwise, so that what was kept is read again. */
const READER_VERSION = 1;
const FILES_AT_ONCE = 200;

/** For each file, its stamp and what it holds. */
const knownSchema = z.array(z.tuple([z.string(), z.string().nullable(), z.array(annotationSchema)]));
type Row = z.infer<typeof knownSchema>[number];

export interface Reading {
  /** In the order of their files and lines. */
  annotations: Annotation[];
  /** How many files had to be opened. */
  opened: number;
}

/** Opens only the files that have changed since the last reading of the project in `folder`. */
export async function readAnnotations(folder: string, config: ProjectConfig, source: Source): Promise<Reading> {
  const key = digestOf([READER_VERSION, folder, source.kind, config.annotations?.sources]);
  const path = join(homeFolder(), "hashes", `annotations-${key}`);
  const before = await readFile(path, "utf8")
    .then((text) => knownSchema.parse(JSON.parse(text)))
    .catch((): Row[] => []);
  const [known, readingOf] = [new Map(before.map((row) => [row[0], row])), readingsOf(config)];

  const rows: Row[] = [];
  const unread: (SourceFile & { how: AnnotatedSource })[] = [];
  for (const file of await source.list()) {
    const [how, row] = [file.size <= MAX_ANNOTATED_BYTES && readingOf(file.path), known.get(file.path)];
    if (!how) continue;
    if (file.stamp !== null && row?.[1] === file.stamp) rows.push(row);
    else unread.push({ ...file, how });
  }
  for (const files of stretchesOf(unread, (_, stretch) => stretch.length < FILES_AT_ONCE)) {
    const contents = await source.read(files);
    for (const [index, { path: file, stamp, how }] of files.entries())
      if (contents[index]) rows.push([file, stamp, await annotationsInFile(file, contents[index], how)]);
  }
  if (unread.some(({ stamp }) => stamp !== null)) await saveKnown(path, rows);
  rows.sort(([a], [b]) => (a < b ? -1 : 1));
  return { annotations: rows.flatMap(([, , annotations]) => annotations), opened: unread.length };
}
