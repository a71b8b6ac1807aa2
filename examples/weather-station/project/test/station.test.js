import assert from "node:assert/strict";
import { test } from "node:test";
import { encodeFrame } from "../src/frame.js";
import { createStation } from "../src/station.js";

test("a frame holds its header and its payload", () => {
  const frame = encodeFrame(9, [1, 2, 3]);
  assert.deepEqual([...frame.subarray(4, -1)], [2, 9, 3, 1, 2, 3]);
});

test("an hour of readings fits in one frame", () => {
  assert.equal(encodeFrame(0, new Uint8Array(180)).length, 188);
});

test("a lost frame is sent again", async () => {
  const answers = [false, false, true];
  const station = createStation({ transmit: async () => answers.shift() });
  assert.equal(await station.send([1]), true);
  assert.equal(answers.length, 0);
});

test("the station gives up on a silent gateway", async () => {
  const station = createStation({ transmit: async () => false });
  assert.equal(await station.send([1]), false);
});
