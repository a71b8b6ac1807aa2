import { basename } from "node:path";
import { parse } from "jsonc-parser";
import { z } from "zod";
import { groupBy } from "@/server/platform/collections";
import { doubtPasses, DOUBTS } from "../runner";
import type { Report } from "../xml";
import type { ScriptCase } from "./sources";
import { plain } from "./title";

const testSchema = z.object({
  ancestorTitles: z.array(z.string()),
  title: z.string().default(""),
  status: z.string(),
  /** vitest keeps those of earlier attempts. */
  failureMessages: z.array(z.string()).nullish(),
  invocations: z.number().optional(),
  failing: z.boolean().optional(),
});
const detailsSchema = z.object({
  testResults: z.array(z.object({ name: z.string(), assertionResults: z.array(testSchema) })),
});

/** Applies the JSON report of Jest or vitest, and returns the cases that it speaks of. Their retries are then known. */
export function applyDetails({ details = "" }: Report, cases: readonly ScriptCase[]): Set<ScriptCase> {
  const files = detailsSchema.safeParse(parse(details)).data?.testResults ?? [];
  const tests = files.flatMap(({ name, assertionResults }) =>
    assertionResults.map((test) => ({ ...test, file: name })),
  );
  const byTitle = groupBy(tests, ({ ancestorTitles, title }) => plain([...ancestorTitles, title].join(" ")));
  const known = new Set<ScriptCase>();
  for (const each of cases) {
    for (const test of byTitle.get(plain(each.fullTitle)) ?? []) {
      if (each.file && basename(each.file) !== basename(test.file)) continue;
      known.add(each);
      if (test.status === "todo") doubtPasses([each.reported], DOUBTS.todo);
      if (test.failing) doubtPasses([each.reported], DOUBTS.expectedFailure);
      if ((test.invocations ?? 1) > 1 || test.failureMessages?.length) doubtPasses([each.reported], DOUBTS.retried);
    }
  }
  return known;
}
