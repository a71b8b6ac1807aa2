import assert from "node:assert/strict";
import { test } from "node:test";
import { SOUND } from "../checks/frames.js";
import { createGateway } from "../src/gateway.js";
import { readingsIn } from "../src/readings.js";

test("a frame's readings are delivered", () => {
  const delivered = [];
  createGateway({ deliver: (readings) => delivered.push(...readings) }).receive(SOUND);
  assert.deepEqual(delivered, [{ name: "air temperature", value: 21, unit: "°C" }]);
});

test("frost is below zero", () => {
  assert.equal(readingsIn(Uint8Array.of(1, 0xff, 0xe7))[0].value, -2.5);
});

test("a station is lost after an hour of silence", () => {
  const gateway = createGateway({ deliver: () => {} });
  gateway.receive(SOUND, 100);
  assert.deepEqual([gateway.isLost(160), gateway.isLost(3700)], [false, true]);
});
