import { resolve } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { isInside } from "@/server/platform/paths";

it("finds a path inside a folder by its parts, however either is spelled", () => {
  const part = fc.constantFrom("a", "ab", "a\n", "..a", "...", "", ".", "..");
  const path = fc
    .tuple(fc.constantFrom("/", "/", "/", ""), fc.array(part, { maxLength: 4 }))
    .map(([start, parts]) => start + parts.join("/"));
  const partsOf = (each) => resolve(each).split("/").filter(Boolean);
  fc.assert(
    fc.property(path, path, (folder, inner) => {
      expect(isInside(folder, inner)).toBe(partsOf(folder).every((name, index) => partsOf(inner)[index] === name));
    }),
    { numRuns: 5000 },
  );
});
