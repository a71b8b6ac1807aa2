/** `Promise.all`, but a failure waits for the others, which would otherwise still write to a folder that is being removed. */
export async function finishAll<T extends readonly unknown[] | []>(
  steps: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(steps);
  return Promise.all(steps);
}

/** Maps a few items at a time, and starts no more once one has failed. */
export async function inBatches<T, R>(items: readonly T[], size: number, work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (let start = 0; start < items.length; start += size)
    results.push(...(await finishAll(items.slice(start, start + size).map(work))));
  return results;
}
