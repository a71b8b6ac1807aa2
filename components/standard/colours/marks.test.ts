import { expect, it } from "vitest";
import { statusFill } from "./marks";

const rows = new Map(["SATISFIED", "VIOLATED", "STALE"].map((standing) => [standing, { standing }]));
const mark = (instanceId, end = 10) => ({ instanceId, start: 0, end });

it("colours words by the narrowest provision, and never for a stale finding or a disputed lead-in", () => {
  expect(statusFill({ rows }, [mark("VIOLATED", 5), mark("SATISFIED")])).toBe("bg-bad-soft");
  expect(statusFill({ rows }, [mark("STALE")])).toBe("");
  expect(statusFill({ rows }, [mark("SATISFIED"), mark("VIOLATED")])).toBe("");
});
