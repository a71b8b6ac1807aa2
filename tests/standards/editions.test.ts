import { expect, test } from "vitest";
import { SITE_CHAIN } from "@/server/audit/chain";
import { readTrail } from "@/server/audit/trail";
import { database } from "@/server/platform/db/client";
import { sha256 } from "@/server/platform/digest";
import { readGoverning } from "@/server/projects/governing";
import { loadProject } from "@/server/projects/load-project";
import { matrixOf } from "@/server/projects/matrix/matrix-of";
import { newProject } from "@/server/projects/project";
import { addProject } from "@/server/projects/projects";
import { summarise } from "@/server/standards/store/standards";
import { BUOY_STANDARD } from "../support/buoy";
import { firstEditionOf } from "../support/documents";
import { frameProject, verify } from "../support/project";
import { FRAME_STANDARD } from "../support/standard";

async function storeAsReleased(id: string, markdown: string) {
  const document = firstEditionOf(markdown);
  const content = { summary: JSON.stringify(summarise(document)), document: JSON.stringify(document) };
  const origin = { sourceName: "spec.md", sourceDigest: sha256(markdown), source: Buffer.from(markdown) };
  await (await database()).standard.create({ data: { id, revision: "1", ...content, ...origin } });
}

const declare = (applicability, name) => ({ ...name, applicability, reason: "Agreed" });
const project = (standard, declarations, markdown = BUOY_STANDARD) =>
  frameProject(
    { standards: [{ revision: "1", ...standard }], normative_applicability: declarations },
    {
      "spec.md": markdown,
      "header.js":
        "export function header() {\n  const version = 3;\n  const window = 9999;\n  const depth = 256;\n  return [version, window, depth];\n}\n",
    },
  );
const rereadings = async (id) =>
  (await readTrail(SITE_CHAIN)).entries.filter(
    ({ event }) => event.kind === "standard.reread" && event.standard.id === id,
  );

test.each([
  ["UPLOADED", undefined],
  ["BOUND", "spec.md"],
])("a revision that the first release stored is judged as on a clean checkout: %s", async (id, path) => {
  await storeAsReleased(id, BUOY_STANDARD);
  const names = ["Requirement 1-1", "Permission 1-2", "Requirement 1-2@fd4a6fa975ad"];
  const declarations = names.map((provision) => declare("APPLICABLE", { provision }));
  const root = project({ id, path }, declarations);
  const [laptop, clean] = [
    await verify(root),
    await verify(project({ id: `${id}-CI`, path: "spec.md" }, declarations)),
  ];
  const statuses = ({ constraints }) => constraints.map(({ label, status }) => `${label} ${status}`);
  expect(statuses(laptop)).toEqual(statuses(clean));
  expect(["1-1", "1-2", "1-3"].map((number) => laptop.status(`Requirement ${number}`))).toEqual([
    "SATISFIED",
    "VIOLATED",
    "VIOLATED",
  ]);
  expect(await rereadings(id)).toHaveLength(1);
  // The first release's runs recorded the digest of the settings alone, and so are stale.
  expect((await loadProject(newProject(root), "test")).digest).not.toBe((await readGoverning(root)).digest);
});

test("a revision that reads as before leaves its runs current", async () => {
  await storeAsReleased("SAME", FRAME_STANDARD);
  const root = project({ id: "SAME" }, []);
  const { digest, standards } = await loadProject(newProject(root), "test");
  expect([standards.length, digest]).toEqual([1, (await readGoverning(root)).digest]);
  expect(await rereadings("SAME")).toEqual([]);
});

const stray = "```\nThe flags MUST be zero.\n```";
const STRAYS = `## 1 Header\n\n### 1.1 Version\n\nThe version field MUST be 3.\n\n### 1.2 Flags\n\n#### 1.2.1 Bits\n\n${stray}\n\n## 2 Trailer\n\n${stray}\n`;

test.each([
  [["1.1"], [], []],
  [["1"], [], ["1.2.1"]],
  [["1.1", "2"], [], ["2"]],
  [["1"], ["1.2"], []],
  [["1.1"], ["2"], []],
  [["1.1", "1.2.1"], ["1.2"], ["1.2.1"]],
  [["1.1", "2"], ["2"], ["2"]],
])(
  "with %j applicable and %j not, a whole verification waits for the keywords of %j",
  async (applicable, waived, open) => {
    const declarations = [
      ...applicable.map((section) => declare("APPLICABLE", { section })),
      ...waived.map((section) => declare("NOT_APPLICABLE", { section })),
    ];
    const { exitCode, record } = await verify(project({ id: "STRAYS", path: "spec.md" }, declarations, STRAYS));
    expect(record.set.coverage.gaps.map(({ settleAt }) => settleAt?.section)).toEqual(open);
    expect(exitCode).toBe(open.length > 0 ? 3 : 0);
  },
);

test("the matrix counts a section's stray keywords until they are waived", async () => {
  const straysIn = async (declarations) => {
    const { id } = await addProject(project({ id: "STRAYS", path: "spec.md" }, declarations, STRAYS), "test");
    return (await matrixOf(id)).sections.map(({ number, strayKeywords }) => `${number}: ${strayKeywords}`);
  };
  expect(await straysIn([])).toEqual(["1: 1", "1.1: 0"]);
  expect(await straysIn([declare("NOT_APPLICABLE", { section: "1.2" })])).toEqual(["1: 0", "1.1: 0"]);
});
