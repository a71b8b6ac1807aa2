import { labelKey } from "@/server/standards/standard";
import { matcher } from "../suites/matches";

/** The rows that a search names by their label or, where it names none, those that hold all of its words. */
export function searchRows<T>(
  rows: readonly T[],
  query: string,
  textsOf: (row: T) => { labels: string[]; words: (string | undefined)[] },
): T[] {
  const [key, matches] = [labelKey(query), matcher(query)];
  if (key === "") return [...rows];
  const named = rows.filter((row) => textsOf(row).labels.some((label) => labelKey(label) === key));
  return named.length > 0 ? named : rows.filter((row) => matches(Object.values(textsOf(row)).flat().join(" ")));
}
