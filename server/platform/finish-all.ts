/** `Promise.all`, but a failure waits for the others, which would otherwise still write to a folder that is being removed. */
export async function finishAll<T extends readonly unknown[] | []>(
  steps: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(steps);
  return Promise.all(steps);
}
