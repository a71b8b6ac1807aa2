import { describe, expect, it } from "vitest";
import { readStandard } from "@/server/standards/read-standard";
import { Standard } from "@/server/standards/standard";
import { resolveName } from "./resolve-name";

const SOURCE = `# Lamps
## Client
### Errors
A client MUST retry.
## Server
### Errors
A server MUST log.
### Start/Stop
| Requirement 1 | /req/core/start |
|---|---|
| A | A server MUST start. |
`;
const standard = new Standard("LAMP", "1", await readStandard(Buffer.from(SOURCE), "lamp.md"));
const resolve = (text, kind = "section") => {
  const { cause, provisions } = resolveName(
    { standards: [standard] },
    { path: [], names: [] },
    { text, kind, path: [] },
  );
  return cause ?? provisions.map(({ label }) => label).join();
};

describe("a name in onus.json", () => {
  it.each([
    ["errors", "Requirement errors-1"],
    ["errors_2", "Requirement errors_2-1"],
    ["Server > Errors", "Requirement errors_2-1"],
    ["lamps / client / errors", "Requirement errors-1"],
    ["Start/Stop", "Requirement 1"],
  ])("finds the section %s", (name, labels) => {
    expect(resolve(name)).toBe(labels);
  });

  it("binds nothing by a title that sections share, and offers their paths", () => {
    expect(resolve("Errors")).toBe(
      'section Errors is the title of 2 sections; use "Client > Errors" or "Server > Errors"',
    );
    expect(resolve("Errors > Server")).toMatch(/names no provision/);
  });

  it("finds a provision by its identifier", () => {
    expect(resolve("/req/core/start", "label")).toBe("Requirement 1");
  });
});
