// Moves packages with Onus on each topology, and has the `spec-kitty` on the PATH read the log back.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { TOPOLOGIES, type Lane } from "@/server/boards/engine/lanes";
import type { PackageLayout } from "@/server/boards/engine/lay-out";
import { viewMission } from "@/server/boards/engine/missions";
import { concludeReview, movePackage } from "@/server/boards/engine/move";
import { layOutProject, specKitty } from "./spec-kitty";

const slug = "codec-01KB0ARD";
const HANDED_OVER: Lane[] = ["planned", "claimed", "in_progress", "for_review"];
const JOURNEYS: (Lane | "pass" | "reject" | `force ${Lane}`)[][] = [
  [...HANDED_OVER, "reject"],
  [...HANDED_OVER, "pass"],
  [...HANDED_OVER, "pass", "done"],
  [...HANDED_OVER, "in_review", "in_progress"],
  [...HANDED_OVER, "in_review"],
  [...HANDED_OVER, "reject", "claimed"],
  ["planned", "blocked"],
  ["planned", "canceled"],
  ["planned", "force for_review"],
];
const packages = JOURNEYS.map((_, index): PackageLayout => ({
  id: `WP0${index + 1}`,
  title: "Work",
  lane: "genesis",
  dependencies: [],
}));
const statusSchema = z.object({ work_packages: z.array(z.object({ id: z.string(), lane: z.string() })) });

async function walk(root: string): Promise<void> {
  for (const [index, { id: wp }] of packages.entries()) {
    const common = { root, slug, wp, actor: "agent", reason: "Checked" };
    let last: string | null = null;
    for (const step of JOURNEYS[index] ?? []) {
      const rows: { event_id: string }[] = await (step === "pass" || step === "reject"
        ? concludeReview({ ...common, approved: step === "pass", reviewRef: "review-1", expectedLastEventId: last })
        : movePackage({ ...common, to: step.replace("force ", "") as Lane, force: step.startsWith("force ") }));
      last = rows.at(-1)?.event_id ?? null;
    }
  }
}

const scratch = mkdtempSync(join(tmpdir(), "onus-bench-"));
try {
  for (const topology of TOPOLOGIES) {
    const { root } = await layOutProject(join(scratch, topology), { topology, slug, packages, issuedStep: null });
    await walk(root);
    const { error, status, stdout, stderr } = specKitty(join(scratch, "home"), root, [
      "agent",
      "tasks",
      "status",
      "--mission",
      slug,
      "--json",
    ]);
    if (error || status !== 0) throw new Error(`spec-kitty gave no status: ${error?.message ?? stdout + stderr}`);
    const theirs = statusSchema.parse(JSON.parse(stdout)).work_packages;
    const ours = Object.entries((await viewMission(root, slug)).lanes);
    const differing = ours.filter(([id, lane]) => theirs.find((each) => each.id === id)?.lane !== lane);
    console.log(`${topology}: ${ours.length - differing.length} of ${ours.length} lanes agree ${differing.join(" ")}`);
    if (differing.length > 0) process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
