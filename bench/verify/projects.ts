import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const RULES_PER_SECTION = 10;

export const SUITE_COMMAND = "node --test-reporter=junit --test-reporter-destination=report.xml suite.test.mjs";

export function git(root: string, ...args: string[]): string {
  const settings = ["user.name=bench", "user.email=bench@example.invalid", "commit.gpgsign=false", "gc.auto=0"];
  return execFileSync("git", [...settings.flatMap((each) => ["-c", each]), ...args], {
    cwd: root,
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** Packed, as a clone is. */
function repository(root: string, files: Record<string, string>): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  git(root, "init", "--quiet");
  git(root, "add", ".");
  git(root, "commit", "--quiet", "-m", "Start");
  git(root, "gc", "--quiet");
  return root;
}

function labelOf(index: number): string {
  return `Rule ${Math.floor(index / RULES_PER_SECTION) + 1}-${(index % RULES_PER_SECTION) + 1}`;
}

function governing(id: string, rules: number, checks: object[], more: object = {}): Record<string, string> {
  const statements = Array.from({ length: rules }, (_, index) => {
    const heading = index % RULES_PER_SECTION === 0 ? `## ${index / RULES_PER_SECTION + 1} Messages\n\n` : "";
    return `${heading}${labelOf(index)}: A receiver shall acknowledge a message of kind K${index} before it reads on.\n`;
  });
  const config = { standards: [{ id, revision: "1", path: "ack.md" }], normative_checks: checks, ...more };
  return { "ack.md": `# Acknowledgements\n\n${statements.join("\n")}`, "onus.json": JSON.stringify(config, null, 2) };
}

/** Each provision has a check of its own, which names one case of the one suite. */
export function projectWithSuite(root: string, provisions: number, suiteMs: number): string {
  const checks = Array.from({ length: provisions }, (_, index) => ({
    id: `kind-${index}`,
    provisions: [labelOf(index)],
    command: SUITE_COMMAND,
    junit: { report: "report.xml", tests: [`acknowledges K${index}`] },
  }));
  return repository(root, {
    ...governing("MANY", provisions, checks),
    ".gitignore": "report.xml\n",
    "receiver.mjs": "export const receive = (kind) => ({ ack: kind });\n",
    "suite.test.mjs": `import assert from "node:assert";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { receive } from "./receiver.mjs";
for (let kind = 0; kind < ${provisions}; kind++)
  test("acknowledges K" + kind, async () => {
    await setTimeout((kind + 1) * ${suiteMs / provisions} - performance.now());
    assert.equal(receive(kind).ack, kind);
  });
`,
  });
}

/** Its suite takes no time, and every test in it passes or every one fails. */
export function projectThatMayFail(root: string, provisions: number, fails: boolean): string {
  const checks = Array.from({ length: provisions }, (_, index) => ({
    provisions: [labelOf(index)],
    suite: "tests",
    tests: [`acknowledges K${index}`],
    decisive: true,
  }));
  const command = SUITE_COMMAND.replace("node", "node --test-reporter=spec --test-reporter-destination=stdout");
  return repository(root, {
    ...governing("MANY", provisions, checks, { suites: { tests: { command, report: "report.xml" } } }),
    ".gitignore": "report.xml\n",
    "receiver.mjs": `export const receive = (kind) => ({ ack: kind${fails ? " + 1" : ""} });\n`,
    "suite.test.mjs": `import assert from "node:assert/strict";
import test from "node:test";
import { receive } from "./receiver.mjs";
for (let kind = 0; kind < ${provisions}; kind++) test("acknowledges K" + kind, () => assert.equal(receive(kind).ack, kind));
`,
  });
}
