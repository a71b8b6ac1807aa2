import { verify } from "./project";
import { repository, type Files } from "./repository";

export const PUMP_STANDARD = `# Pump

## 1 Limits

Rule 1-1: A receiver shall refuse a frame that is too long.
`;
export const PUMP = "export const LIMIT = 125;\nexport function accepts(size) {\n  return size <= LIMIT;\n}\n";
export const SOUND = "ok(accepts(125) && !accepts(126));";
export const LETS_126_IN = {
  provision: "Rule 1-1",
  file: "pump.js",
  find: "size <= LIMIT",
  replace: "size <= LIMIT + 1",
};
export const NODE_SUITE = {
  command: "node --test --test-reporter=junit --test-reporter-destination=junit.xml",
  report: "junit.xml",
};

const IMPORTS = 'import { ok } from "node:assert";\nimport { accepts, LIMIT } from "../pump.js";\n';
export const script = (body: string) => `${IMPORTS}${body}\n`;
export const testFile = (tests: Record<string, string>) =>
  script(
    `import { test } from "node:test";\n${Object.entries(tests)
      .map(([name, body]) => `test("${name}", async () => { ${body} });`)
      .join("\n")}`,
  );

export const settings = (config: object = {}) =>
  JSON.stringify({
    standards: [{ id: "PUMP", revision: "1", path: "pump.md" }],
    test_commands: ["true"],
    suites: { tests: NODE_SUITE },
    normative_checks: [{ provisions: ["Rule 1-1"], suite: "tests", tests: ["limit"] }],
    ...config,
  });

/** A JavaScript project with one rule, and one sound test of it. Null leaves a file out. */
export function pump(config: object = {}, files: Files = {}) {
  const all = {
    "onus.json": settings(config),
    "pump.md": PUMP_STANDARD,
    "package.json": '{ "type": "module" }\n',
    "pump.js": PUMP,
    "test/pump.test.js": testFile({ limit: SOUND }),
    ...files,
  };
  return repository(Object.fromEntries(Object.entries(all).filter(([, content]) => content !== null)));
}

export const byExitCode = (command: string, more: object = {}) => ({
  normative_checks: [{ id: "limit", provisions: ["Rule 1-1"], command, ...more }],
});

/** What a verification finds of the rule. */
export async function judged(root: string) {
  const result = await verify(root);
  const { controls, counterexamples } = result.record.epochs.at(-1)!;
  const [{ status, strength, nextStep }] = result.constraints;
  return { ...result, controls, counterexamples, nextStep, standing: strength ?? status };
}
