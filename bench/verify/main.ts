// Times `onus verify` as a whole process, against the bare suite. Build the command line first.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "@/server/platform/folders";
import { compare, costOf, median, type Cost } from "../timing";
import { projectWithSuite, SUITE_COMMAND } from "./projects";

const ROUNDS = Number(process.argv[2] ?? 9);
const PROVISIONS = 500;
const SUITE_MS = 10_000;

const scratch = mkdtempSync(join(tmpdir(), "onus-bench-"));

/** A quick wrong answer is no result. */
function verify(root: string): Cost {
  const cost = costOf([process.execPath, packagePath("bin/onus.mjs"), "verify", "--project", root], scratch);
  if (!cost.output.includes(`satisfied ${PROVISIONS},`))
    throw new Error(`Not all ${PROVISIONS} provisions were satisfied.`);
  return cost;
}

try {
  const root = projectWithSuite(join(scratch, "suite"), PROVISIONS, SUITE_MS);
  // They take turns, after a round that stores the standard and warms the caches.
  const rounds = Array.from({ length: ROUNDS + 1 }, () => ({
    suite: costOf(["bash", "-c", SUITE_COMMAND], root),
    onus: verify(root),
  })).slice(1);
  compare(
    [`onus verify of ${PROVISIONS} provisions`, median(rounds.map(({ onus }) => onus))],
    ["the bare suite", median(rounds.map(({ suite }) => suite))],
    1.2,
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
