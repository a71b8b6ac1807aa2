/** Each item under every one of its keys. */
export function indexBy<T, K>(items: Iterable<T>, keysOf: (item: T) => Iterable<K>): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items)
    for (const key of keysOf(item)) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  return groups;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  return indexBy(items, (item) => [keyOf(item)]);
}

/** Keeps the first item of each key. */
export function uniqueBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): T[] {
  return [...groupBy(items, keyOf).values()].flatMap((group) => group.slice(0, 1));
}

/** Cuts a list into stretches. An item opens a new one unless it `continues` the one before it. */
export function stretchesOf<T>(
  items: readonly T[],
  continues: (item: T, stretch: T[], index: number) => boolean,
): T[][] {
  const stretches: T[][] = [];
  items.forEach((item, index) => {
    const last = stretches.at(-1);
    if (last && continues(item, last, index)) last.push(item);
    else stretches.push([item]);
  });
  return stretches;
}
