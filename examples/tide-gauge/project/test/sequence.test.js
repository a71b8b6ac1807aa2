import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { createSequence } from "../src/sequence.js";

test("numbers its frames", () => {
  const numbers = Array.from({ length: 300 }, createSequence());
  deepEqual(numbers.slice(0, 3), [0, 1, 2]);
});
