import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { runCitedBy } from "@/server/boards/engine/citation";
import { TOPOLOGIES } from "@/server/boards/engine/lanes";
import { viewMission } from "@/server/boards/engine/missions";
import { moveOnBoard } from "@/server/boards/moves";
import { reviewOfRun } from "@/server/boards/reviews/list";
import { startReview } from "@/server/boards/reviews/start";
import { runFreshness } from "@/server/runs/freshness";
import { isFullRun, lacks, lacksSandbox } from "../support/machine";
import { finish, GOOD_HEADER, header, submission } from "../support/project";
import { commit, git, newFolder, read, write } from "../support/repository";
import { setUpSpecKitty, SPEC_KITTIES } from "../support/spec-kitty";

const PLANS = {
  "spec.md":
    "# Frames\n\n## Functional Requirements\n\n| ID | Requirement |\n|---|---|\n| FR-001 | The header follows 2.1. |\n",
  "plan.md": "# Plan\n\nMend header.js.\n",
  "tasks.md": "# Tasks\n\n## WP01: Mend the header\n\nDependencies: none\nRequirement refs: FR-001\n",
  "tasks/WP01-header.md": `---
work_package_id: WP01
title: Mend the header
dependencies: []
requirement_refs: [FR-001]
subtasks: []
execution_mode: code_change
owned_files: [header.js]
authoritative_surface: header.js
---

# WP01: Mend the header
`,
};
const ANALYSIS = "---\nschema: analysis-findings/v1\nfindings: []\n---\n# Analysis\n";

describe.each(SPEC_KITTIES.map((program, place) => [program, place] as const))("%s", (program, place) => {
  // A mission is slow, so the programs share the topologies. Each of two gets a coordinated one and a plain one.
  const topologies = TOPOLOGIES.filter((_, index) => isFullRun || (index + 1) % SPEC_KITTIES.length === place);

  describe.skipIf(lacks(program) || lacksSandbox())("the review loop", () => {
    let newProject;
    beforeAll(async () => void (newProject = await setUpSpecKitty(program)), 300_000);

    it.each(topologies)("closes on %s", { timeout: 600_000 }, async (topology) => {
      const { root, specKitty } = newProject();
      const created = await specKitty("agent", "mission", "create", "frames", "--topology", topology, "--json");
      const slug = JSON.parse(created).mission_slug;
      const inMission = (...args) => specKitty(...args, "--mission", slug);
      const view = () => viewMission(root, slug);
      expect(await view()).toMatchObject({ topology, fault: null });

      const work_packages = { [`${slug}/WP01`]: { provisions: ["2.1"] } };
      write(join(root, "kitty-specs", slug), PLANS);
      commit(root, { "onus.json": JSON.stringify({ ...JSON.parse(read(root, "onus.json")), work_packages }) });
      await inMission("agent", "mission", "finalize-tasks");
      const analysis = join(write(newFolder(), { "analysis.md": ANALYSIS }), "analysis.md");
      await inMission("agent", "mission", "record-analysis", "--input-file", analysis);

      const implement = async (agent, source) => {
        const said = await inMission("agent", "action", "implement", "WP01", "--agent", agent);
        const workspace = /Workspace: cd (.+)/.exec(said)![1];
        git(write(workspace, { "header.js": source }), "commit", "-m", "Work", "header.js");
        return readFileSync(/^ +cat (.+)/m.exec(said)![1], "utf8");
      };
      const handOver = async (actor) => {
        if (!isFullRun) return moveOnBoard({ root, slug, wp: "WP01", to: "for_review", actor });
        const move = ["agent", "tasks", "move-task", "WP01", "--to", "for_review", "--agent", actor];
        return inMission(...move).catch((error) => {
          // 3.2.7 merges the coordination branch into the lane, and then objects to the files that this brought.
          if (!error.message.includes("kitty-specs/ changes are not allowed on lane branches")) throw error;
          return inMission(...move, "--force");
        });
      };
      const review = async (wp) => {
        const id = await startReview({ ...submission(root), slug, wp });
        return { ...(await finish(id)), ...(await reviewOfRun(id)) };
      };

      await implement("claude", header("5", "[0, 0]"));
      await handOver("claude");
      const returned = await review("WP01");
      expect(returned).toMatchObject({ effect: "RETURNED", note: expect.stringMatching(/Rule 2\.1-2 is violated/) });

      const prompt = await implement("codex", GOOD_HEADER);
      expect(prompt).toContain(returned.note);
      expect(prompt).toContain(returned.runId);
      await handOver("codex");
      const approved = await review("WP01");
      expect(approved).toMatchObject({ exitCode: 0, effect: "APPROVED" });
      const { packages, answer } = await view();
      expect(answer.step).toBe("accept");
      expect(packages[0].history.flatMap((row) => runCitedBy(row) ?? [])).toEqual([returned.runId, approved.runId]);

      const merged = await review(null);
      expect(merged.exitCode).toBe(0);
      await inMission("agent", "mission", "acceptance-verdict", "--criterion", "FR-001", "--result", "pass");
      // On a coordinated mission, 3.2.7 edits this file too, and leaves it for its user to commit.
      git(root, "commit", "--allow-empty", "-m", "Plan", `kitty-specs/${slug}/tasks/WP01-header.md`);
      // The project has none of the folders that Spec Kitty's conventions ask for.
      await inMission("accept", "--lenient");
      expect(JSON.parse(read(root, `kitty-specs/${slug}/meta.json`))).toHaveProperty("accepted_at");
      for (const { runId } of [approved, merged])
        expect(await runFreshness(runId, "test")).toEqual({ state: "CURRENT" });
    });
  });
});
