import { expect, it } from "vitest";
import { HEADER_REQUEST, frameProject, runPatch, verify } from "../support/project";
import { commit } from "../support/repository";

const sending = (value: string) => `export function header() {\n  return [${value}];\n}\n`;
const project = () => frameProject({}, { "header.js": sending("4") });

it.each([
  ["SATISFIED", { "header.js": `const version = 5;\n${sending("version")}` }],
  ["NOT_DEMONSTRATED", { "notes.js": "const version = 5;\n" }],
  ["NOT_DEMONSTRATED", { "notes.js": "const version = 5;\nexport const note = () => version;\n" }],
  ["NOT_DEMONSTRATED", { "header.js": `const version = 5;\nexport const note = () => version;\n${sending("4")}` }],
])("a patch and a branch alike are %s with %j", async (status, files) => {
  expect((await runPatch(project(), HEADER_REQUEST, files)).status("Rule 2.1-1")).toBe(status);
  const judged = await verify(commit(project(), files), { section: "2.1", base: "HEAD^" });
  expect(judged.status("Rule 2.1-1")).toBe(status);
});
