import { orderSchema } from "@/server/audit/events";
import { settleReviews } from "@/server/boards/reviews/settle";
import { database } from "@/server/platform/db/client";
import type { JobKind } from "@/server/platform/jobs/job";
import { checkOutForJob } from "@/server/projects/job-checkout";
import { projectOf } from "@/server/projects/project";
import { closeRun, type Conclusion } from "./close-run";
import { runPipeline } from "./pipeline";
import { RunLog } from "./run-log";
import { enterRun } from "./standing/store";

/** A run has its job's id. Its progress is its trail. */
export const runJob: JobKind<Conclusion> = {
  name: "run",
  remedy: "Nothing was applied; run it again.",
  async work({ id, folder, signal }) {
    const run = await (await database()).run.findUniqueOrThrow({ where: { id }, include: { project: true } });
    const order = orderSchema.parse(JSON.parse(run.order));
    const project = await checkOutForJob(projectOf(run.project), order.source, folder);
    return runPipeline({ order, folder, project, log: new RunLog(id, signal) });
  },
  onChange: async (transaction, id, data) => void (await transaction.run.updateMany({ where: { id }, data })),
  onEnd: (transaction, { id }, ending) => closeRun(transaction, id, ending),
  async afterEnd(id, { result }) {
    // Should this fail, the run has still ended, and whoever next reads the standing enters it.
    if (result) await enterRun(id).catch(() => undefined);
    await settleReviews(id);
  },
};
