import type { Stats } from "node:fs";
import { readFile, realpath } from "node:fs/promises";
import { join } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { z } from "zod";
import { cached } from "@/server/engine/evidence/cached";
import { MEGABYTE } from "@/server/platform/read-file";
import { abridge } from "@/server/platform/words";
import { listSource } from "@/server/workspace/list-source";
import { getProject } from "../projects";

const MAX_SOURCE_BYTES = 2 * MEGABYTE;
const MAX_EXCERPT = { lines: 400, lineLength: 500 };

/** A file of the project's listed source, for showing. Null for one that is too large, has gone, or lies behind a link. */
export async function readSourceFile(folder: string, path: string, facts: Stats | undefined): Promise<string | null> {
  if (!facts?.isFile() || facts.size > MAX_SOURCE_BYTES) return null;
  // git still lists a tracked file whose folder has since become a link.
  const place = join(await realpath(folder), path);
  if ((await realpath(place).catch(() => null)) !== place) return null;
  const bytes = await readFile(place).catch(() => null);
  return bytes && new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes);
}

export const excerptSchema = z.object({ file: z.string(), line: z.int().min(1), endLine: z.int().min(1) });
export type ExcerptPlace = z.infer<typeof excerptSchema>;

/** The lines of each place, or null where it is not in the project's source. */
export async function readExcerpts(projectId: string, places: readonly ExcerptPlace[]): Promise<(string | null)[]> {
  const { folder } = await getProject(projectId);
  const [{ files }, texts] = [await listSource(folder), new Map<string, Promise<string[] | undefined>>()];
  const linesOf = async (file: string): Promise<string[] | undefined> =>
    (await readSourceFile(folder, file, files.get(file)))?.split(/\r?\n/);
  return Promise.all(
    places.map(async ({ file, line, endLine }) => {
      const lines = await cached(texts, file, () => linesOf(file));
      const shown = lines?.slice(line - 1, Math.min(endLine, line - 1 + MAX_EXCERPT.lines));
      return shown?.map((text) => abridge(text, MAX_EXCERPT.lineLength).replace(/\n/g, " ")).join("\n") ?? null;
    }),
  );
}
