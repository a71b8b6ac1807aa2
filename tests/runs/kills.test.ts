import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { stageSchema } from "@/server/audit/events";
import { workFolder } from "@/server/platform/jobs/carry-out";
import { newProject } from "@/server/projects/project";
import { repeatRun } from "@/server/runs/act-on-run";
import { submitDemonstration } from "@/server/runs/demonstrate/submit";
import { runDetail } from "@/server/runs/read-runs";
import { submitRun } from "@/server/runs/submit";
import { lacksSandbox } from "../support/machine";
import { useModel } from "../support/model";
import { writes } from "../support/model-server";
import { CHECKSUM_REQUEST, frameProject, GOOD_SUM, sumCheck, WRONG_SUM } from "../support/project";
import { countRuns, expectEndedOnce, patiently, startWorker } from "../support/workers";

const PRELOAD = new URL("../support/die-in-stage.mjs", import.meta.url).href;
const REPAIRS_ONCE = {
  prePass: ["Rule 2.2-1 governs."],
  coding: [writes("sum.js", WRONG_SUM), "Done.", writes("sum.js", GOOD_SUM), "Mended."],
};

describe.skipIf(lacksSandbox())("a worker that is killed", () => {
  it("leaves an interrupted run with a valid trail, in whichever stage it dies", async () => {
    const model = await useModel({});
    const folder = frameProject({ normative_checks: [sumCheck()], compare_with_base: true });
    const killed = new Map<string, string>();
    for (const stage of stageSchema.options) {
      model.restart(stage === "READING" ? { coding: ["It adds bytes."] } : REPAIRS_ONCE);
      const request = stage === "READING" ? "What does sum.js do?" : CHECKSUM_REQUEST;
      const [submission, core] = [{ project: newProject(folder), actor: "test" }, { kind: "core" } as const];
      const submitted =
        stage === "DEMONSTRATION"
          ? submitDemonstration({ ...submission, coder: core })
          : submitRun({ ...submission, request, change: core });
      killed.set(stage, await submitted);
      const { ended } = startWorker({ NODE_OPTIONS: `--import=${PRELOAD}`, DIE_IN: stage }, 1);
      expect((await ended).signal, stage).toBe("SIGKILL");
    }

    model.restart(REPAIRS_ONCE);
    startWorker();
    await patiently(() => countRuns("QUEUED", "RUNNING")).toBe(0);
    await patiently(() => readdirSync(workFolder(""))).toEqual([]);
    for (const [stage, id] of killed) {
      expect((await expectEndedOnce(id)).slice(-2)).toMatchObject([
        { kind: "stage.started", stage },
        { state: "INTERRUPTED", error: expect.stringContaining("run it again") },
      ]);
    }

    const again = await repeatRun(killed.get("VERDICT")!, "test");
    await patiently(async () => (await runDetail(again)).verdict).toBe("VERIFIED + COMPLIANT");
  }, 240_000);
});
