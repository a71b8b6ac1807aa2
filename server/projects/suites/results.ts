import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { sha256 } from "@/server/platform/digest";
import { homeFolder } from "@/server/platform/folders";
import { annotationSchema } from "./annotations";
import { listedTestSchema } from "./listed-tests";

export interface SuiteRef {
  projectId: string;
  suite: string;
}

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
  annotations: z.array(annotationSchema),
});
export type SuiteResult = z.infer<typeof resultSchema>;

export function suiteFolder({ projectId, suite }: SuiteRef): string {
  return join(homeFolder(), "suites", sha256(`${projectId}\n${suite}`).slice(0, 16));
}

export async function storeResult(ref: SuiteRef, result: SuiteResult): Promise<void> {
  await mkdir(suiteFolder(ref), { recursive: true });
  await writeFileAtomic(join(suiteFolder(ref), "result.json"), JSON.stringify(result));
}

export async function lastResult(ref: SuiteRef): Promise<SuiteResult | null> {
  const stored = await readFile(join(suiteFolder(ref), "result.json"), "utf8").catch(() => "null");
  return resultSchema.safeParse(JSON.parse(stored)).data ?? null;
}
