import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { database, type Transaction } from "@/server/platform/db/client";
import { sha256 } from "@/server/platform/digest";
import { homeFolder } from "@/server/platform/folders";
import { listedTestSchema } from "./listed-tests";

export const suiteRefSchema = z.object({ projectId: z.string(), suite: z.string() });
export type SuiteRef = z.infer<typeof suiteRefSchema>;

/** The last run of a suite. It is a list to pick from, and never evidence. */
const resultSchema = z.object({
  command: z.string(),
  report: z.string(),
  finishedAt: z.string(),
  durationMs: z.number(),
  output: z.string(),
  /** Why there are no tests. */
  fault: z.string().nullable(),
  /** What would keep its tests from counting in a run. */
  warnings: z.array(z.string()),
  tests: z.array(listedTestSchema),
  /** Of the test files that it was made from. An earlier release stored none. */
  testsDigest: z.string().optional(),
});
export type SuiteResult = z.infer<typeof resultSchema>;

export function listingId({ projectId, suite }: SuiteRef): string {
  return sha256(`${projectId}\n${suite}`).slice(0, 16);
}

export async function storeResult(transaction: Transaction, ref: SuiteRef, listed: SuiteResult): Promise<void> {
  const [id, result] = [listingId(ref), JSON.stringify(listed)];
  await transaction.listing.upsert({ where: { id }, create: { id, result }, update: { result }, select: { id: true } });
}

export async function lastResult(ref: SuiteRef): Promise<SuiteResult | null> {
  const id = listingId(ref);
  const row = await (await database()).listing.findUnique({ where: { id } });
  // Onus 0.1.0 kept listings in the data folder, and its backups restore them there.
  const stored =
    row?.result ?? (await readFile(join(homeFolder(), "suites", id, "result.json"), "utf8").catch(() => "null"));
  return resultSchema.safeParse(JSON.parse(stored)).data ?? null;
}
