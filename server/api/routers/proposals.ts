import { z } from "zod";
import { assertListed } from "@/server/projects/projects";
import { acceptEdits } from "@/server/runs/accept-edits";
import { applyOnceJudged } from "@/server/runs/apply";
import { queueOf } from "@/server/runs/proposals/read-proposal";
import { runSummary } from "@/server/runs/read-runs";
import { adminProcedure, byId, router, viewerProcedure } from "./trpc";

export const proposalsRouter = router({
  get: viewerProcedure.input(byId).query(({ input }) => queueOf(input.id)),
  accept: adminProcedure
    .input(
      byId.extend({
        rejected: z.array(z.string()).default([]),
        reason: z.string().trim().min(1, "must not be empty").max(2000, "is too long"),
      }),
    )
    .mutation(async ({ input, ctx }) => {
      await assertListed((await runSummary(input.id)).project);
      return { id: await acceptEdits({ ...input, actor: ctx.actor }) };
    }),
  applyOnceJudged: adminProcedure.input(byId).mutation(async ({ input, ctx }) => {
    await assertListed((await runSummary(input.id)).project);
    return applyOnceJudged(input.id, ctx.actor);
  }),
});
