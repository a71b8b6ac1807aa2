import { expect, it } from "vitest";
import { standardFrom } from "@/tests/support/standard";
import { diffRevisions } from "./diff";
import { pairProvisions } from "./pair";

const revision = (body: string) => standardFrom(`# Wire\n\n${body}\n`);

it("goes by words, and not by positional labels", async () => {
  const diff = diffRevisions(
    await revision(
      "## 1 A\n\nA node MUST greet. The hop limit MUST be set to 7. Logs MUST rotate.\n\n## 2 B\n\nIt MAY nap.",
    ),
    await revision(
      "## 1 A\n\nKeys MUST expire. A node MUST greet. The hop limit MUST be set to 9.\n\n## 2 B\n\nIt MAY nap.",
    ),
  );
  expect(diff).toMatchObject({
    added: [{ text: "Keys MUST expire." }],
    removed: [{ text: "Logs MUST rotate." }],
    changed: [{ before: { label: "Requirement 1-2" }, after: { label: "Requirement 1-3" } }],
    moved: [{ before: { label: "Requirement 1-1" }, after: { label: "Requirement 1-2" } }],
    unchanged: 1,
  });
});

it("tells equal words apart by their section's title, and is unsure without it", async () => {
  const fields = (...titles: string[]) =>
    revision(titles.map((title, place) => `## ${place + 1} ${title}\n\nThis field MUST be zero.`).join("\n\n"));
  const before = await fields("Flags", "Spare");
  expect(pairProvisions(before, await fields("Spare", "Other"))).toMatchObject([
    { before: { section: "2" }, after: { section: "1" }, likeness: "SAME" },
    { before: { section: "1" }, after: { section: "2" }, likeness: "TWIN" },
  ]);
});
