import { judged, middle } from "../timing";

const MOST_RATIO = 2;

async function millisecondsOf(request: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await request();
  return performance.now() - start;
}

/** Times each request on two servers in turn, so that both meet the same load. */
export async function compareMilliseconds<T>(
  requests: Record<string, (on: T) => Promise<unknown>>,
  small: T,
  full: T,
  rounds: number,
): Promise<void> {
  console.log(`The target is ${MOST_RATIO} times or less.`);
  for (const [name, request] of Object.entries(requests)) {
    const [before, after]: [number[], number[]] = [[], []];
    for (let round = 0; round < rounds; round++) {
      before.push(await millisecondsOf(() => request(small)));
      after.push(await millisecondsOf(() => request(full)));
    }
    const ratio = middle(after) / middle(before);
    const times = `${middle(before).toFixed(1)} ms, ${middle(after).toFixed(1)} ms when full (first ${after[0]?.toFixed(0)})`;
    console.log(`  ${name}: ${times}; ratio ${ratio.toFixed(2)} (${judged(ratio <= MOST_RATIO)})`);
  }
}
