import { createScanner } from "jsonc-parser";
import stringify from "safe-stable-stringify";
import { z } from "zod";
import { groupBy } from "@/server/platform/collections";
import { editSource, valueAt } from "@/server/projects/config/config-file";
import { replaceItems } from "@/server/projects/config/replace-items";

// Two versions of onus.json as edits that can be made apart.

const LISTS = [
  "normative_applicability",
  "normative_checks",
  "normative_symbols",
  "normative_counterexamples",
  "normative_deviations",
];
/** Objects whose members have nothing to do with each other. */
const TABLES = ["suites", "work_packages"];

const objectSchema = z.record(z.string(), z.unknown());
type Written = z.infer<typeof objectSchema>;

const entryEditSchema = z.object({
  change: z.enum(["add", "remove"]),
  list: z.string(),
  /** Of the entry in its list. */
  index: z.number().int(),
  /** A check of several provisions is an edit for each. */
  entry: objectSchema,
});
export type EntryEdit = z.infer<typeof entryEditSchema>;

const keyEditSchema = z.object({
  change: z.literal("set"),
  path: z.array(z.string()),
  before: z.unknown().optional(),
  value: z.unknown().optional(),
});

export const settingsEditSchema = z.union([entryEditSchema, keyEditSchema]);
export type SettingsEdit = z.infer<typeof settingsEditSchema>;

const keyOf = (value: unknown): string => stringify(value) ?? "";
const objectOf = (value: unknown): Written => objectSchema.parse(value ?? {});
const entriesOf = (value: unknown): Written[] => z.array(objectSchema).parse(value ?? []);
const namesIn = ({ provisions }: Written): unknown[] => [provisions].flat();

function splitEntry(entry: Written): Written[] {
  return "provisions" in entry ? namesIn(entry).map((name) => ({ ...entry, provisions: [name] })) : [entry];
}

function entryEdits(list: string, before: unknown, after: unknown): EntryEdit[] {
  const all = (change: EntryEdit["change"], value: unknown): EntryEdit[] =>
    entriesOf(value).flatMap((whole, index) => splitEntry(whole).map((entry) => ({ change, list, index, entry })));
  const lacking = (some: EntryEdit[], others: EntryEdit[]): EntryEdit[] => {
    const twins = groupBy(others, ({ entry }) => keyOf(entry));
    return some.filter(({ entry }) => !twins.get(keyOf(entry))?.pop());
  };
  const [old, now] = [all("remove", before), all("add", after)];
  return [...lacking(old, now), ...lacking(now, old)];
}

function editsWithin(path: string[], before: Written, after: Written): SettingsEdit[] {
  return Object.keys({ ...before, ...after }).flatMap((key): SettingsEdit[] => {
    const [old, now, isTop] = [before[key], after[key], path.length === 0];
    if (keyOf(old) === keyOf(now)) return [];
    if (isTop && LISTS.includes(key)) return entryEdits(key, old, now);
    if (isTop && TABLES.includes(key)) return editsWithin([key], objectOf(old), objectOf(now));
    return [{ change: "set", path: [...path, key], before: old, value: now }];
  });
}

/** Both versions must be valid. */
export function settingsEdits(before: string, after: string): SettingsEdit[] {
  return editsWithin([], objectOf(valueAt(before, [])), objectOf(valueAt(after, [])));
}

export function reversed(edit: EntryEdit): EntryEdit {
  return { ...edit, change: edit.change === "add" ? "remove" : "add" };
}

export function commentsIn(source: string): string[] {
  const [scanner, comments] = [createScanner(source, false), [] as string[]];
  while (scanner.getPosition() < source.length) {
    scanner.scan();
    if (source[scanner.getTokenOffset()] === "/") comments.push(scanner.getTokenValue().trim());
  }
  return comments;
}

function joined(parts: readonly Written[]): Written[] {
  const [first] = parts;
  return first && "provisions" in first ? [{ ...first, provisions: parts.flatMap(namesIn) }] : [...parts];
}

/** Null if an entry that should go is not there. */
function withEntryEdits(source: string, list: string, edits: readonly EntryEdit[]): string | null {
  const present = entriesOf(valueAt(source, [list])).map(splitEntry);
  const there = new Set(present.flat().map(keyOf));
  const removals = groupBy(
    edits.filter(({ change }) => change === "remove"),
    ({ entry }) => keyOf(entry),
  );
  // A check with an id cannot be written twice, so its provisions stay together.
  const homeOf = (entry: Written, place: string): string =>
    "id" in entry ? keyOf({ ...entry, provisions: null }) : place;
  const added = edits
    .filter(({ change, entry }) => change === "add" && !there.has(keyOf(entry)))
    .map(({ entry, index }) => ({ entry, home: homeOf(entry, `new ${index}`) }));
  const homes = new Set(added.map(({ home }) => home));
  const rewritten = new Set<number>();
  const left = present.flatMap((parts, index) => {
    const home = homeOf(parts[0] ?? {}, `old ${index}`);
    const kept = parts.filter((entry) => !removals.get(keyOf(entry))?.pop());
    if (kept.length === parts.length && !homes.has(home)) return [];
    rewritten.add(index);
    return kept.map((entry) => ({ entry, home }));
  });
  if ([...removals.values()].some((unmade) => unmade.length > 0)) return null;
  const entries = [...groupBy([...left, ...added], ({ home }) => home).values()];
  return replaceItems(
    source,
    list,
    rewritten,
    entries.flatMap((parts) => joined(parts.map(({ entry }) => entry))),
  );
}

/** Keeps the comments and the layout. Null if `source` no longer has what an edit replaces. */
export function withSettingsEdits(source: string, edits: readonly SettingsEdit[]): string | null {
  let edited: string | null = source;
  for (const { path, before, value } of edits.filter((edit) => edit.change === "set")) {
    if (![before, value].map(keyOf).includes(keyOf(valueAt(edited, path)))) return null;
    edited = editSource(edited, { path, value });
  }
  for (const [list, some] of groupBy(
    edits.filter((edit) => edit.change !== "set"),
    (edit) => edit.list,
  ))
    edited = edited === null ? null : withEntryEdits(edited, list, some);
  return edited;
}
