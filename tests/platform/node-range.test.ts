import { readFileSync } from "node:fs";
import { execa } from "execa";
import semver from "semver";
import { expect, it } from "vitest";
import { isSupported, SUPPORTED } from "../../bin/node-range.mjs";

const textOf = (path) => readFileSync(path, "utf8");
const RANGE = JSON.parse(textOf("package.json")).engines.node;
/** Only `prisma dev` loads the first. The second is for 32-bit Windows. */
const NEVER_LOADED = /@prisma\/streams-local|sharp-win32-ia32/;

it("admits no Node that a dependency refuses", () => {
  const refusing = Object.entries(JSON.parse(textOf("package-lock.json")).packages)
    .filter(([path, { engines }]) => engines?.node && !NEVER_LOADED.test(path))
    .filter(([, { engines }]) => !semver.subset(RANGE, engines.node))
    .map(([path]) => path);
  expect(refusing).toEqual([]);
});

it("reads the range as npm does", () => {
  const versions = [18, 20, 21, 22, 23, 24, 27].flatMap((major) => [0, 12, 13, 18, 19].map((at) => `${major}.${at}.0`));
  expect(versions.filter(isSupported)).toEqual(versions.filter((version) => semver.satisfies(version, RANGE)));
});

it.each(["bin/onus.mjs", "scripts/setup.mjs"])("%s stops on another Node, and names the range", async (script) => {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions,"node",{value:"23.1.0"})`;
  expect(await execa(process.execPath, ["--import", pretend, script, "cli"], { reject: false })).toMatchObject({
    exitCode: 2,
    stderr: `Onus needs Node ${SUPPORTED}. This is 23.1.0.`,
  });
});

it("is what the README says", () => expect(textOf("README.md").replace(/\s+/g, " ")).toContain(`Node ${SUPPORTED}`));

it.each(["ci/github.yml", "ci/gitlab.yml", "Dockerfile"])("holds the Node that %s names", (path) => {
  const majors = [...textOf(path).matchAll(/(?:node-version: |node:)(\d+)/g)].map(([, major]) => major);
  // A major version stands for its last release.
  expect(majors).not.toEqual([]);
  expect(majors.filter((major) => !isSupported(`${major}.999.0`))).toEqual([]);
});
