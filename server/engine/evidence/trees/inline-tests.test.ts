import { expect, it } from "vitest";
import { withOldTests } from "./inline-tests";

const rust = (limit, tested, doc = tested) => `/// Whether it fits.
/// \`\`\`
/// assert!(pump::accepts(${doc}));
/// \`\`\`
pub fn accepts(size: u32) -> bool {
    size <= ${limit}
}

#[cfg(test)]
mod tests {
    #[test]
    fn limit() {
        assert!(!super::accepts(${tested} + 1));
    }
}
`;
const python = (limit, tested) =>
  `def accepts(size):\r\n    """\r\n    >>> accepts(${tested})\r\n    True\r\n    """\r\n    return size <= ${limit}\r\n`;
const vitest = (limit, tested) =>
  `export const accepts = (size) => size <= ${limit};\nif (import.meta.vitest) {\n  import.meta.vitest.it("limit", () => accepts(${tested}));\n}\n`;
const spliced = async (path, before, after) =>
  (await withOldTests(path, Buffer.from(before), Buffer.from(after)))?.toString();

it.each([
  ["lib.rs", rust],
  ["pump.py", python],
  ["pump.ts", vitest],
])("gives the new source of %s with its old tests", async (path, text) => {
  expect(await spliced(path, text(125, 125), text(126, 126))).toBe(text(126, 125));
  expect(await spliced(path, text(125, 125), text(126, 125))).toBeUndefined();
});

it("puts back tests that were deleted, and leaves out those that were added", async () => {
  const bare = (limit) => `pub fn accepts(size: u32) -> bool {\n    size <= ${limit}\n}\n\n`;
  expect(await spliced("lib.rs", rust(125, 125), bare(126))).toBe(rust(126, 125));
  expect(await spliced("lib.rs", bare(125), rust(126, 126))).toBe(bare(126));
});

it("takes a reworded comment for source", async () => {
  expect(await spliced("lib.rs", "/// One.\npub fn one() {}\n", "/// Two.\npub fn one() {}\n")).toBeUndefined();
});
