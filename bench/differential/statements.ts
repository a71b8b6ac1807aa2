import type { Program } from "./programs";
import type { Random } from "./random";

/** A provision's text, with its meaning written apart from the code under test. */
export interface Statement {
  text: string;
  holds(value: bigint): boolean;
}

/** States a number at or beside the real value, or one that only looks like it. */
export function generateStatement(random: Random, { subject, decoys }: Program, real: bigint): Statement {
  const n = random.pick([real, real, real + 1n, real - 1n, random.pick([real, ...decoys])]);
  if (subject === "count")
    return { text: `The count field shall contain exactly ${n} entries.`, holds: (value) => value === n };
  if (subject === "mode")
    return { text: `The mode field shall be ${n} when flag X is set.`, holds: (value) => value === n };
  const [words, holds] = random.pick<[string, Statement["holds"]]>([
    [`be ${n}`, (value) => value === n],
    [`be set to ${n}`, (value) => value === n],
    [`NOT exceed ${n}`, (value) => value <= n],
    [`be greater than ${n}`, (value) => value > n],
    [`be between ${n} and ${n + 2n} inclusive`, (value) => value >= n && value <= n + 2n],
    [`be one of ${n}, ${n + 2n} or ${n + 5n}`, (value) => [n, n + 2n, n + 5n].includes(value)],
    [`NOT be ${n}`, (value) => value !== n],
  ]);
  return { text: `The version field MUST ${words}.`, holds };
}
