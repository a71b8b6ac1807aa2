import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, it } from "vitest";

const textOf = (file) => readFileSync(file, "utf8");
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
const anchorsIn = (file) => [...textOf(file).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchorOf(heading));

it.each(globSync(["README.md", "docs/*.md"]))("every link in %s leads somewhere", (page) => {
  const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

it("the table of tests names tests that exist", () => {
  const rows = [...textOf("docs/tests.md").matchAll(/\| `(\S+)` +\| (.*?) +\|$/gm)];
  expect(rows.length).toBeGreaterThan(20);
  expect(rows.filter(([, file, title]) => !textOf(file).includes(title)).map(([row]) => row)).toEqual([]);
});
