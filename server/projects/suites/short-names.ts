import { groupBy } from "@/server/platform/collections";
import { ownName } from "./name-words";

/** A test's own name, then that with its class, and so on out to the full name. */
function endingsOf(name: string): string[] {
  const scope = name.slice(0, name.length - ownName(name).length);
  // The dot of a file's extension divides nothing.
  const starts = [...scope.matchAll(/ > |::|\/|\.(?!(?:test|spec)\.|\w{1,3} > )/g)].map(
    (at) => at.index + at[0].length,
  );
  return [...starts.reverse(), 0].map((start) => name.slice(start));
}

/** For each full name, the shortest ending that none of the others has. The browser uses this too. */
export function shortNames(names: Iterable<string>): Map<string, string> {
  const all = [...new Set(names)].map((name) => ({ name, endings: endingsOf(name) }));
  const holders = groupBy(
    all.flatMap(({ endings }) => endings),
    (ending) => ending,
  );
  return new Map(
    all.map(({ name, endings }) => [name, endings.find((each) => holders.get(each)?.length === 1) ?? name]),
  );
}
