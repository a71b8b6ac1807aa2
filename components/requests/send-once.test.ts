import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { noteNavigation } from "./navigation";
import { sendOnce } from "./send-once";

let keys: string[];
const send = (what, failure?) =>
  sendOnce(
    what,
    async (headers) => {
      const count = keys.push(headers["Idempotency-Key"]);
      if (failure) throw failure;
      return count;
    },
    (error) => error === "lost",
  ).catch((error) => error);

beforeEach(() => {
  keys = [];
  vi.useFakeTimers();
  vi.stubGlobal("location", { href: "http://localhost/here" });
});
afterEach(async () => {
  await vi.runAllTimersAsync();
  vi.useRealTimers();
});

it("sends two clicks as one request, and a later one with a new key", async () => {
  expect(await Promise.all([send("a"), send("a"), send("b")])).toEqual([1, 1, 2]);
  await vi.advanceTimersByTimeAsync(1);
  expect(await send("a")).toBe(3);
  expect(new Set(keys).size).toBe(3);
});

it("retries with the same key only straight after a lost answer", async () => {
  for (const [what, failure] of [["a", "lost"], ["a", "refused"], ["a", "lost"], ["b"], ["a"]])
    await send(what, failure);
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 2, 3, 4]);
});

it("sends nothing again while the screen is on its way out", async () => {
  await send("a");
  noteNavigation("/there");
  await vi.advanceTimersByTimeAsync(5000);
  expect(await send("a")).toBe(1);
  location.href = "http://localhost/there";
  await vi.advanceTimersByTimeAsync(200);
  expect(await send("a")).toBe(2);
});
