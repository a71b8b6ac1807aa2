import { submitDemonstration } from "@/server/runs/demonstrate/submit";
import { finish, submission } from "./project";
import { pump, testFile } from "./pump";
import { newFolder, read, write, type Files } from "./repository";

export const TWO_RULES = `# Pump

## 1 Limits

Rule 1-1: A receiver shall refuse a frame of more than 125 bytes.

Frames are counted without their header.

## 2 Logs

Rule 2-1: A receiver shall log each refusal.
`;
export const TESTS = "test/pump.test.js";

/** A project with a suite and no binding. */
export const unbound = (config: object = {}, files: Files = {}) =>
  pump(
    { standards: [{ id: "DUO", revision: "1", path: "pump.md" }], normative_checks: [], ...config },
    { "pump.md": TWO_RULES, [TESTS]: testFile({ other: "ok(accepts(1));" }), ...files },
  );

export const binds = (test: string, provision = "Rule 1-1") => ({
  normative_checks: [{ provisions: [provision], suite: "tests", tests: [test] }],
});

export interface Move {
  files?: Files;
  /** Replace these keys of the turn's `onus.json`. */
  entries?: object;
  /** Run after the files are written. */
  then?: string;
}

/** An external agent that makes the next of `moves` at each turn, and keeps what it was shown. */
export function agentMaking(...moves: Move[]) {
  const folder = write(newFolder(), {
    "turns.json": "[]",
    "agent.cjs": `const fs = require("fs"), log = __dirname + "/turns.json", turns = require(log);
      const { files = {}, entries, then } = ${JSON.stringify(moves)}[turns.length] ?? {};
      const names = fs.readdirSync(".", { recursive: true }).filter((name) => !name.startsWith(".git/"));
      const shown = Object.fromEntries(names.map((name) => [name, fs.statSync(name).isFile() ? fs.readFileSync(name, "utf8") : ""]));
      fs.writeFileSync(log, JSON.stringify([...turns, { brief: fs.readFileSync(0, "utf8"), files: shown }]));
      if (entries) fs.writeFileSync("onus.json", JSON.stringify({ ...JSON.parse(shown["onus.json"]), ...entries }));
      for (const [path, text] of Object.entries(files)) fs.writeFileSync(path, text);
      if (then) eval(then);`,
  });
  const turns = (): { brief: string; files: Files }[] => JSON.parse(read(folder, "turns.json"));
  return { coder: { kind: "command", command: `node ${folder}/agent.cjs` } as const, turns, folder };
}

export function summarised(result: Awaited<ReturnType<typeof finish>>) {
  const settled = result.record.demonstration?.settled ?? [];
  return {
    ...result,
    attained: Object.fromEntries(settled.map(({ provision, attainment }) => [provision.label, attainment])),
    proposed: (label: string) => result.proposal?.constraints.find((each) => each.label === label),
  };
}

export const demonstrate = async (root: string, wish: Partial<Parameters<typeof submitDemonstration>[0]>) =>
  summarised(await finish(await submitDemonstration({ ...submission(root), coder: { kind: "core" }, ...wish })));
