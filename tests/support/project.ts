import { database } from "@/server/platform/db/client";
import { carryOut } from "@/server/platform/jobs/carry-out";
import { THIS_PROCESS } from "@/server/platform/this-process";
import { newProject } from "@/server/projects/project";
import { runJob } from "@/server/runs/execute";
import { runDetail } from "@/server/runs/read-runs";
import { exitCodeOf, resultOf } from "@/server/runs/result";
import { submitRun, submitVerify, type Change } from "@/server/runs/submit";
import { patchFor, repository, type Files } from "./repository";
import { FRAME_STANDARD } from "./standard";

export const HEADER_REQUEST = "Make header.js comply with section 2.1.";
export const CHECKSUM_REQUEST = "Make sum.js comply with Rule 2.2-1.";

export const header = (version: string, lanes: string) =>
  `export function header() {\n  const version = ${version};\n  const lanes = ${lanes};\n  return [version, ...lanes];\n}\n`;
export const GOOD_HEADER = header("5", "[0, 0, 0]");
export const GOOD_SUM = "export const sum = (bytes) => bytes.reduce((a, b) => a + b, 0);\n";
export const WRONG_SUM = "export const sum = (bytes) => bytes.length;\n";

export const sumCheck = (overrides: object = {}) => ({
  id: "sum",
  provisions: ["Rule 2.2-1"],
  command: "node test/sum.js",
  evidence: { semantics: "PASS_AND_FAIL_DECISIVE" },
  ...overrides,
});

/** A JavaScript project bound to FRAME 1, whose header and sum are both wrong. */
export const frameProject = (config: object = {}, files: Files = {}) =>
  repository({
    "onus.json": JSON.stringify({
      standards: [{ id: "FRAME", revision: "1", path: "frame.md" }],
      test_commands: ["node header.js"],
      ...config,
    }),
    "frame.md": FRAME_STANDARD,
    "package.json": '{ "type": "module" }\n',
    "header.js": header("4", "[0]"),
    "sum.js": "export const sum = () => 0;\n",
    "test/sum.js": 'import { sum } from "../sum.js";\nprocess.exit(sum([2, 3]) === 5 ? 0 : 1);\n',
    ...files,
  });

export const submission = (folder: string) => ({ project: newProject(folder), actor: "test", owner: THIS_PROCESS });
export const patchOf = (patch: string | Uint8Array): Change => ({
  kind: "patch",
  name: "change.patch",
  bytes: Buffer.from(patch),
});

/** Takes a queued run, as a worker would. */
export async function claim(id: string) {
  const db = await database();
  await db.job.update({ where: { id }, data: { state: "RUNNING", owner: THIS_PROCESS, heartbeatAt: new Date() } });
  await db.run.update({ where: { id }, data: { state: "RUNNING" } });
  return id;
}

export async function finish(id: string) {
  await carryOut(runJob, id, new AbortController().signal);
  const detail = await runDetail(id);
  const result = resultOf(detail);
  const status = (label: string) => result.constraints.find((each) => each.label === label)?.status;
  return { ...result, record: detail.record, exitCode: exitCodeOf(result), status };
}

export const run = async (root: string, request: string, change: Change = { kind: "none" }) =>
  finish(await submitRun({ ...submission(root), request, change }));
export const runPatch = (root: string, request: string, files: Files) =>
  run(root, request, patchOf(patchFor(root, files)));
export const verify = async (root: string, options: { section?: string; standardId?: string; base?: string } = {}) =>
  finish(await submitVerify({ ...submission(root), ...options }));
