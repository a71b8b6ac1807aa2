// What `onus verify` of a small project costs beyond the project's own commands.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "@/server/platform/folders";
import { makeRepository } from "../../e2e/support/repository";
import { costOf, judged, median, type Cost } from "../timing";

const ROUNDS = 21;
const MOST_EXTRA_SECONDS = 1;

const TEST = "python3 -B -c 'import record; record.build(False)'";
const CHECK = "python3 -B -m check_count";
const RULES = ["Rule 4.2.1-1", "Rule 4.2.1-2"];
/** The worked example: one rule that is read from the source, and one with a check. */
const PROJECT = {
  "records.md": `## 4.2.1 The header

${RULES[0]}: The mode field shall be set to 2 when flag X is set.

${RULES[1]}: The count field shall have exactly 4 entries.
`,
  "record.py": "def build(flag_x):\n    mode = 2 if flag_x else 0\n    count = [0, 0, 0, 0]\n    return mode, count\n",
  "check_count.py": "from record import build\nassert len(build(True)[1]) == 4\n",
  "onus.json": JSON.stringify({
    standards: [{ id: "RECORDS", revision: "1", path: "records.md" }],
    test_commands: [TEST],
    normative_applicability: RULES.map((provision) => ({
      provision,
      applicability: "APPLICABLE",
      reason: "it writes records",
    })),
    normative_checks: [{ id: "count", provisions: [RULES[1]], command: CHECK }],
  }),
};

const scratch = mkdtempSync(join(tmpdir(), "onus-bench-"));
const onus = [process.execPath, packagePath("bin/onus.mjs")];

/** They take turns, after a round that warms the caches. */
function inTurn(first: string[], second: string[]): [Cost, Cost] {
  const rounds = Array.from({ length: ROUNDS + 1 }, (): [Cost, Cost] => [
    costOf(first, scratch),
    costOf(second, scratch),
  ]).slice(1);
  return [median(rounds.map((each) => each[0])), median(rounds.map((each) => each[1]))];
}

try {
  const root = makeRepository(join(scratch, "records"), PROJECT);
  // Any verdict but a compliant one exits with more than 0, which `costOf` refuses.
  const [verify, commands] = inTurn(
    [...onus, "verify", "--project", root],
    ["bash", "-c", `cd records && ${TEST} && ${CHECK}`],
  );
  const extra = verify.seconds - commands.seconds;
  console.log(`onus verify: ${verify.seconds.toFixed(2)} s\nits commands: ${commands.seconds.toFixed(2)} s`);
  console.log(
    `  ${extra.toFixed(2)} s more (${judged(extra <= MOST_EXTRA_SECONDS)}); the target is ${MOST_EXTRA_SECONDS} s or less`,
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
