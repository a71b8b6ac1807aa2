// The peak memory of one very large verification. Build the command line first.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { judged } from "../timing";
import { verifyCosts } from "../verify/costs";
import { projectThatMayFail } from "../verify/projects";

const PROVISIONS = 50_000;
const TARGET_MB = 1000;

const scratch = mkdtempSync(join(tmpdir(), "onus-bench-"));
try {
  const root = projectThatMayFail(join(scratch, "project"), PROVISIONS, false);
  const costs = verifyCosts(scratch, root, PROVISIONS, "SATISFIED");
  console.log(`onus verify of ${PROVISIONS} provisions, each bound to a test of its own`);
  for (const [name, cost] of Object.entries(costs)) console.log(`  ${cost.toFixed(0)} ${name}`);
  console.log(`  the target of ${TARGET_MB} MB is ${judged(costs["MB of memory at the peak"] < TARGET_MB)}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
