import { describe, expect, it } from "vitest";
import { COUNT, MODE, VERSION, findingFor, provisionStating, summaryFor } from "@/tests/support/predicates";
import { evaluatePredicates } from "./evaluate";

const record = (mode, count) => ({
  "record.py": `def header(flag_x):\n    mode = ${mode}\n    count = ${count}\n    return mode, count\n`,
});
const GOOD = record("2 if flag_x else 1", "[0, 0, 0, 0]");

describe("a record header", () => {
  it("gives the stated value, the found value and the line", async () => {
    expect(await findingFor(MODE, GOOD)).toEqual({
      outcome: "SATISFIED",
      predicate: "CONDITIONAL_VALUE",
      stated: "2",
      found: "2",
      lines: [{ file: "record.py", line: 2, code: "mode = 2 if flag_x else 1" }],
    });
    expect(await findingFor(COUNT, GOOD)).toMatchObject({
      outcome: "SATISFIED",
      predicate: "EXACT_COUNT",
      stated: "4",
      found: "4",
    });
  });

  it("finds a wrong value and a wrong count", async () => {
    expect(await summaryFor(MODE, record("1", "[]"))).toBe("VIOLATED 1");
    expect(await summaryFor(COUNT, record("1", "[0, 0, 0]"))).toBe("VIOLATED 3");
  });

  it("declines list repetition, and points at it", async () => {
    expect(await findingFor(COUNT, record("1", "[0] * 4"))).toEqual({
      outcome: "DECLINED",
      predicate: "EXACT_COUNT",
      cause: "UNREADABLE",
      reason: "`count` is built by list repetition",
      lines: [{ file: "record.py", line: 3, code: "count = [0] * 4" }],
    });
  });

  it.each(["utf8", "utf16le"])("reads %s with a byte-order mark and CRLF alike", async (encoding) => {
    const bytes = Buffer.from(`\uFEFF${GOOD["record.py"].replaceAll("\n", "\r\n")}`, encoding);
    expect(await findingFor(MODE, { "record.py": bytes })).toEqual(await findingFor(MODE, GOOD));
  });
});

describe("queries", () => {
  const absent = { root: "/no/such/folder", files: ["a.py"], links: [] };

  it("read no file when none has a claim", async () => {
    const permission = { ...provisionStating(VERSION), modality: "MAY" };
    const findings = await evaluatePredicates(absent, [
      { provision: permission },
      { provision: provisionStating("It shall work.") },
    ]);
    expect(findings.map((finding) => finding.cause)).toEqual(["NO_PREDICATE", "NO_PREDICATE"]);
  });

  it("fail when a listed file cannot be opened", async () => {
    await expect(evaluatePredicates(absent, [{ provision: provisionStating(VERSION) }])).rejects.toThrow("ENOENT");
  });

  it("stop when cancelled", async () => {
    const signal = AbortSignal.abort(new Error("cancelled"));
    await expect(evaluatePredicates(absent, [{ provision: provisionStating(VERSION) }], signal)).rejects.toThrow(
      "cancelled",
    );
  });
});
