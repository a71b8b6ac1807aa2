import { readFile } from "node:fs/promises";
import { z } from "zod";
import { packagePath } from "@/server/platform/folders";

const scenarioSchema = z.object({
  id: z.string(),
  title: z.string(),
  description: z.string(),
  request: z.string(),
  /** A file in the example's `patches` folder. Null judges the tree as it stands. */
  patch: z.string().nullable(),
});
export type Scenario = z.infer<typeof scenarioSchema>;

const exampleSchema = z.object({
  name: z.string(),
  title: z.string(),
  description: z.string(),
  scenarios: z.array(scenarioSchema),
});
export type Example = z.infer<typeof exampleSchema>;

export function examplePath(...parts: string[]): string {
  return packagePath("examples", ...parts);
}

export async function readExamples(): Promise<Example[]> {
  return z.array(exampleSchema).parse(JSON.parse(await readFile(examplePath("examples.json"), "utf8")));
}
