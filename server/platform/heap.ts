import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const MANY_STATEMENTS = 20_000;

/**
 * V8 lets the heap grow to four times what is in use before it collects. For a very large standard that is gigabytes,
 * so from then on this process collects sooner, at some cost in time.
 */
export function holdHeapFor(statements: number): void {
  if (statements < MANY_STATEMENTS) return;
  setFlagsFromString("--heap-growing-percent=10");
  // Each collection sets the limit for the next, so the old limit stands until one has run.
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
}

/** Parsed JSON has a copy of a string wherever it recurs. This leaves one of each, across all that `known` has seen. */
export function shareStrings(parsed: object, known: Map<string, string>): void {
  for (const key of Object.keys(parsed)) {
    const field: unknown = Reflect.get(parsed, key);
    if (typeof field === "object" && field !== null) shareStrings(field, known);
    if (typeof field !== "string") continue;
    const first = known.get(field);
    if (first === undefined) known.set(field, field);
    else Reflect.set(parsed, key, first);
  }
}
