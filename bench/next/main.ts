// Times `onus next` and `spec-kitty next` as whole processes, in turn, on one mission. Build the command line first.
import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { packagePath } from "@/server/platform/folders";
import type { PackageLayout } from "@/server/boards/engine/lay-out";
import { environment, layOutProject, specKitty } from "./spec-kitty";

const ROUNDS = Number(process.argv[2] ?? 9);
const TARGET = 10;
const SLUG = "codec-01KB0ARD";
const QUESTION = ["next", "--mission", SLUG, "--json"];
const LANES = ["done", "done", "approved", "approved", "in_review", "for_review", "planned", "planned"] as const;
const packages = LANES.map((lane, index): PackageLayout => ({
  id: `WP0${index + 1}`,
  title: "Work",
  lane,
  dependencies: index > 0 ? ["WP01"] : [],
  rejected: index % 3 === 0,
}));
const rightAnswer = z.object({ preview_step: z.literal("implement"), wp_id: z.literal("WP07") });

/** A quick wrong answer is no result. */
function millisecondsOf(ask: () => SpawnSyncReturns<string>): number {
  const start = performance.now();
  const { status, stdout, stderr } = ask();
  const taken = performance.now() - start;
  if (status !== 0 || !rightAnswer.safeParse(JSON.parse(stdout)).success)
    throw new Error(`Wrong answer: ${stdout}${stderr}`);
  return taken;
}

function report(name: string, times: number[]): number {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  const median = sorted[Math.floor(sorted.length / 2)] ?? NaN;
  console.log(`${name}: median ${median} ms (${sorted[0]} to ${sorted.at(-1)}, ${sorted.length} runs)`);
  return median;
}

const scratch = mkdtempSync(join(tmpdir(), "onus-bench-"));
try {
  const { root } = await layOutProject(join(scratch, "repository"), {
    topology: "lanes_with_coord",
    slug: SLUG,
    packages,
    issuedStep: null,
  });
  const home = join(scratch, "home");
  const version = specKitty(home, root, ["--version"]);
  const ours: number[] = [];
  const theirs: number[] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    ours.push(
      millisecondsOf(() =>
        spawnSync(process.execPath, [packagePath("bin/onus.mjs"), ...QUESTION], {
          cwd: root,
          env: environment(home),
          encoding: "utf8",
        }),
      ),
    );
    if (!version.error) theirs.push(millisecondsOf(() => specKitty(home, root, QUESTION)));
  }
  // The first round warms both programs' caches.
  const median = report("onus next", ours.slice(1));
  if (version.error) console.log("spec-kitty is not on the PATH, so there is no ratio.");
  else {
    const ratio = report(`spec-kitty ${/\d+\.\d+\S*/.exec(version.stdout)?.[0]} next`, theirs.slice(1)) / median;
    console.log(`${ratio.toFixed(1)} times faster; the target of ${TARGET} is ${ratio >= TARGET ? "met" : "missed"}.`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
