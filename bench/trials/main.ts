// Times controls and counterexamples on a real project, against its bare suite. It rewrites that project's onus.json
// while it runs, so give it a spare checkout. Build the command line first.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { z } from "zod";
import { packagePath } from "@/server/platform/folders";
import { judged, middle } from "../timing";

const [root, rounds = "3"] = process.argv.slice(2);
if (!root) {
  console.log("Skipped: it needs --project FOLDER.");
  process.exit(0);
}

const settingsSchema = z.looseObject({
  suites: z.record(z.string(), z.object({ command: z.string(), report: z.string() })),
  normative_counterexamples: z.array(z.unknown()).min(1),
});
const resultSchema = z.object({
  constraints: z.array(
    z.object({ strength: z.string().nullable(), counterexamples: z.array(z.object({ outcome: z.string() })) }),
  ),
});

const file = join(root, "onus.json");
const written = readFileSync(file, "utf8");
const settings = settingsSchema.parse(parse(written));
const home = mkdtempSync(join(tmpdir(), "onus-bench-"));

function timed(command: string[]): { seconds: number; stdout: string } {
  const [start, [program = "", ...args]] = [performance.now(), command];
  const env = { ...process.env, ONUS_HOME: home };
  const { stdout } = spawnSync(program, args, { cwd: root, env, encoding: "utf8", maxBuffer: Infinity });
  return { seconds: (performance.now() - start) / 1000, stdout };
}

function bareSuites(): number {
  const suites = Object.values(settings.suites);
  const seconds = suites.reduce((sum, { command }) => sum + timed(["bash", "-c", command]).seconds, 0);
  for (const { report } of suites) rmSync(join(root ?? "", report), { recursive: true, force: true });
  return seconds;
}

function verify(): { seconds: number; found: string } {
  const { seconds, stdout } = timed([process.execPath, packagePath("bin/onus.mjs"), "verify", "--json"]);
  const words = resultSchema
    .parse(JSON.parse(stdout))
    .constraints.flatMap(({ strength, counterexamples }) =>
      [strength ?? [], counterexamples.map(({ outcome }) => outcome)].flat(),
    );
  const found = [...new Set(words)].sort().map((word) => `${words.filter((each) => each === word).length} ${word}`);
  return { seconds, found: found.join(", ") };
}

try {
  writeFileSync(file, JSON.stringify({ ...settings, normative_counterexamples: [] }));
  // These warm the caches, and store the standard.
  bareSuites();
  timed([process.execPath, packagePath("bin/onus.mjs"), "classify", "Verify it."]);
  const all = Array.from({ length: Number(rounds) }, () => {
    rmSync(join(home, "trials"), { recursive: true, force: true });
    return { suite: bareSuites(), fresh: verify(), reused: verify() };
  });
  writeFileSync(file, written);
  const challenged = verify();

  const suite = middle(all.map((round) => round.suite));
  const [fresh = NaN, reused = NaN] = (["fresh", "reused"] as const).map((key) =>
    middle(all.map((round) => round[key].seconds)),
  );
  const each = (challenged.seconds - reused) / settings.normative_counterexamples.length;
  const show = (what: string, seconds: number, most: number): void =>
    console.log(
      `${what}: ${seconds.toFixed(2)} s, ${(seconds / suite).toFixed(2)} times the suite (${most} is ${judged(seconds / suite <= most)})`,
    );
  console.log(`The bare suite: ${suite.toFixed(2)} s`);
  show(`verify, with a fresh control (${all[0]?.fresh.found})`, fresh, 1.6);
  show(`verify, with a reused control (${all[0]?.reused.found})`, reused, 1.2);
  show(`each counterexample (${challenged.found})`, each, 0.2);
} finally {
  writeFileSync(file, written);
  rmSync(home, { recursive: true, force: true });
}
