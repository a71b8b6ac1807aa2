import { links } from "@/components/links";

/** The lists of `onus.json`, each a part of a project's Settings. */
export const ENTRY_LISTS = [
  {
    kind: "declaration",
    list: "normative_applicability",
    title: "Declarations",
    add: "Declare",
    empty:
      "Say which provisions apply to this project. A run cannot comply while a requirement in its packet is unresolved.",
  },
  {
    kind: "deviation",
    list: "normative_deviations",
    title: "Deviations",
    add: "Record one",
    empty: "Record a provision that applies and is not met yet, with the reason and, if you have one, a last day.",
  },
  {
    kind: "check",
    list: "normative_checks",
    title: "Checks",
    add: "Bind a check",
    empty: "Bind a command to the provisions that it tests. Its result is evidence for them in each run.",
  },
  {
    kind: "counterexample",
    list: "normative_counterexamples",
    title: "Counterexamples",
    add: "Write one",
    empty: "Break a provision with a small edit to the source. Runs then check that its tests notice.",
  },
  {
    kind: "symbol",
    list: "normative_symbols",
    title: "Symbols",
    add: "Bind a symbol",
    empty: "Needed only where a constant's name in the source differs from the standard's words for it.",
  },
] as const;
export type EntryList = (typeof ENTRY_LISTS)[number];

/** Null is for annotations, which are in the general part. */
export function entryListLink(projectId: string, kind: EntryList["kind"] | null): string {
  return links.projectSettings(projectId, { part: kind && `${kind}s` });
}
