import { expect, it } from "vitest";
import { VERSION, findingFor, summaryFor } from "@/tests/support/predicates";

const WINDOW = "The window field shall be at most 4096.";
const TIMEOUT = "The timeout MUST NOT exceed 30 seconds.";

it.each(["max_size", "maxSize", "MAX_SIZE", "MaxSize"])("the max size field is %s", async (name) => {
  const files = { "a.py": `${name} = 3\nother_max_size = 4\nmax_sizes = 5\nsend(${name})` };
  expect(await summaryFor("The max size field shall be 3.", files)).toBe("SATISFIED 3");
});

it("a bound symbol replaces the subject", async () => {
  const binding = { files: ["wire.h"], symbol: "RX_WIN" };
  expect(await summaryFor(WINDOW, { "wire.h": "#define RX_WIN (1 << 12)\nint window = 1 << 20;" }, { binding })).toBe(
    "SATISFIED 4096",
  );
  expect(await summaryFor(WINDOW, { "wire.h": "#define RX_WIN (1 << 13)\n" }, { binding })).toBe("VIOLATED 8192");
});

it("a qualified symbol must be written in what it names", async () => {
  const files = { "a.py": "class Header:\n    v = 3" };
  expect(await summaryFor(VERSION, files, { binding: { symbol: "Header.v" } })).toBe("SATISFIED 3");
  expect(await findingFor(VERSION, files, { binding: { symbol: "Trailer.v" } })).toMatchObject({
    cause: "SUBJECT_NOT_FOUND",
  });
});

it("a description needs a bound symbol", async () => {
  const [statement, files] = ["The length of the nonce shall be 12.", { "a.py": "NONCE_LEN = 12" }];
  expect(await findingFor(statement, files)).toMatchObject({ cause: "SUBJECT_NOT_FOUND" });
  expect(await summaryFor(statement, files, { binding: { symbol: "NONCE_LEN" } })).toBe("SATISFIED 12");
});

it("a unit must be in the symbol's name", async () => {
  expect(await summaryFor(TIMEOUT, { "a.js": "const timeoutSeconds = 30;\nwait(timeoutSeconds);" })).toBe(
    "SATISFIED 30",
  );
  for (const source of ["const timeout = 30;", "const TIMEOUT_MS = 30;", "const TIMEOUT_S = 1, TIMEOUT_MS = 1;"]) {
    expect(await summaryFor(TIMEOUT, { "a.js": source })).toContain("does not say in its name that it is in seconds");
  }
});

it("wording that leaves the answer open decides nothing", async () => {
  const between = "The version shall be between 1 and 3.";
  expect(await summaryFor(between, { "a.py": "version = 2\nsend(version)" })).toBe("SATISFIED 2");
  expect(await summaryFor(between, { "a.py": "version = 3" })).toContain("does not settle");
  expect(await summaryFor('The scheme MUST be "https".', { "a.py": "scheme = 'http'\nsend(scheme)" })).toBe(
    'VIOLATED "http"',
  );
  expect(await summaryFor('The scheme MUST be "https".', { "a.py": "scheme = 'HTTPS'" })).toContain("does not settle");
});
