import { setFlagsFromString } from "node:v8";

const MANY_STATEMENTS = 20_000;

/**
 * V8 lets the heap grow to four times what is in use before it collects. For a very large standard that is gigabytes,
 * so from then on this process collects sooner, at some cost in time.
 */
export function holdHeapFor(statements: number): void {
  if (statements >= MANY_STATEMENTS) setFlagsFromString("--heap-growing-percent=20");
}
