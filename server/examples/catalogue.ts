import { readFile } from "node:fs/promises";
import { z } from "zod";
import { packagePath } from "@/server/platform/folders";

const cardSchema = z.object({ id: z.string(), title: z.string(), description: z.string() });

/** A patch is named as a file in the example's `patches` folder. */
const pullRequestSchema = z.object({ base: z.string(), patch: z.string() });
export type PullRequest = z.infer<typeof pullRequestSchema>;

const scenarioSchema = z.union([
  // With no patch, the tree is judged as it stands.
  cardSchema.extend({ request: z.string(), patch: z.string().nullable() }),
  // The gate, on a copy whose main branch has `base`, and whose checked-out branch adds `patch`.
  cardSchema.extend({ pullRequest: pullRequestSchema }),
]);
export type Scenario = z.infer<typeof scenarioSchema>;

const exampleSchema = z.object({
  name: z.string(),
  title: z.string(),
  description: z.string(),
  /** Its scenarios are steps, to be run in order. */
  isStory: z.boolean().default(false),
  scenarios: z.array(scenarioSchema),
});
export type Example = z.infer<typeof exampleSchema>;

export function examplePath(...parts: string[]): string {
  return packagePath("examples", ...parts);
}

export async function readExamples(): Promise<Example[]> {
  return z.array(exampleSchema).parse(JSON.parse(await readFile(examplePath("examples.json"), "utf8")));
}
