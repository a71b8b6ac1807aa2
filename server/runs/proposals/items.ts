import { z } from "zod";
import { checkResultSchema } from "@/server/engine/evidence/evidence";
import { controlResultSchema, counterexampleResultSchema } from "@/server/engine/evidence/trials/results";
import { positionSchema } from "@/server/engine/verdict/position";
import { indexBy } from "@/server/platform/collections";
import { excerptSchema } from "@/server/standards/provision-ref";

// Items are stored for good, like events. A later release may add an optional field, and nothing else.

const shownTestSchema = z.object({
  name: z.string(),
  state: z.enum(["new", "changed", "existing", "removed"]),
  /** Null where its declaration was not found. `diff` is set for a changed test. */
  source: z
    .object({ file: z.string(), line: z.number().int(), text: z.string(), diff: z.string().nullable() })
    .nullable(),
});
export type ShownTest = z.infer<typeof shownTestSchema>;

const shownCheckSchema = checkResultSchema
  .pick({ checkId: true, command: true, outcome: true, ending: true, message: true })
  .extend({ control: controlResultSchema.nullable() });
export type ShownCheck = z.infer<typeof shownCheckSchema>;

/** One thing for a person to accept or reject. */
export const itemSchema = z.object({
  /** A label, "section 4" or a path in the repository. */
  id: z.string(),
  /** A file's item is whatever changes in it that no other item shows. */
  kind: z.enum(["provision", "section", "file"]),
  /** For a file, those whose status it may have changed. A position is null where it was not examined. */
  provisions: z.array(excerptSchema.extend({ before: positionSchema.nullable(), proposed: positionSchema.nullable() })),
  /** What it declares not applicable or not met, with the reason. */
  waivers: z.array(z.string()),
  tests: z.array(shownTestSchema),
  /** The new imports of the files that hold its new tests. */
  imports: z.array(z.string()),
  checks: z.array(shownCheckSchema),
  counterexamples: z.array(counterexampleResultSchema),
  /** What it adds to `onus.json`, and removes. */
  entries: z.array(z.object({ change: z.enum(["add", "remove"]), list: z.string(), text: z.string() })),
  /** The items without which it cannot be accepted. */
  needs: z.array(z.string()),
});
export type Item = z.infer<typeof itemSchema>;

export function emptyItem(id: string, kind: Item["kind"]): Item {
  const shown = { provisions: [], waivers: [], tests: [], imports: [], checks: [], counterexamples: [], entries: [] };
  return { id, kind, ...shown, needs: [] };
}

export function isSuspected({ provisions }: Item): boolean {
  return provisions.some(({ proposed }) => proposed?.isSuspected);
}

/** Whether execution has said all that it can for the item, and the item takes nothing away. */
export function isChallenged({ kind, provisions: [first], waivers, tests, entries }: Item): boolean {
  const { strength, weakenings = [] } = first?.proposed ?? {};
  const takesAway = tests.some(({ state }) => state === "removed") || entries.some(({ change }) => change === "remove");
  return kind === "provision" && strength === "CHALLENGED" && waivers.length + weakenings.length === 0 && !takesAway;
}

/** Those that are rejected, and all that need them. */
export function withDependents(items: readonly Item[], rejected: Iterable<string>): Set<string> {
  const [dependents, all] = [indexBy(items, ({ needs }) => needs), new Set(rejected)];
  for (const id of all) for (const dependent of dependents.get(id) ?? []) all.add(dependent.id);
  return all;
}

/** What needs the most thought comes first. A file comes before the items that may need it. */
export function inReviewOrder<T extends { item: Item }>(listed: readonly T[]): T[] {
  const rankOf = ({ item }: T): number =>
    [isSuspected(item), item.waivers.length > 0, item.kind === "file", !isChallenged(item), true].indexOf(true);
  return listed.toSorted((a, b) => rankOf(a) - rankOf(b));
}
