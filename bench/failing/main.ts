// Holds a run whose checks all fail against one whose checks all pass. Build the command line first.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { judged, middle } from "../timing";
import { verifyCosts } from "../verify/costs";
import { projectThatMayFail } from "../verify/projects";

const ROUNDS = Number(process.argv[2] ?? 3);
const CHECKS = 5000;
const TARGET = 1.5;

const scratch = mkdtempSync(join(tmpdir(), "onus-bench-"));

try {
  const passing = projectThatMayFail(join(scratch, "passing"), CHECKS, false);
  const failing = projectThatMayFail(join(scratch, "failing"), CHECKS, true);
  const rounds = Array.from({ length: ROUNDS }, () => ({
    pass: verifyCosts(scratch, passing, CHECKS, "SATISFIED"),
    fail: verifyCosts(scratch, failing, CHECKS, "VIOLATED"),
  }));
  console.log(`${CHECKS} checks of one suite, all failing against all passing`);
  for (const cost of ["seconds", "MB of memory at the peak", "MB stored"] as const) {
    const [fail, pass] = [middle(rounds.map(({ fail }) => fail[cost])), middle(rounds.map(({ pass }) => pass[cost]))];
    const held = `${(fail / pass).toFixed(2)} times, so the target of ${TARGET} is ${judged(fail / pass <= TARGET)}`;
    console.log(`  ${fail.toFixed(1)} against ${pass.toFixed(1)} ${cost}; ${held}`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
