import { z } from "zod";
import { assertListed, getProject, isRemoved } from "@/server/projects/projects";
import { cancelRun, patchOfRun, repeatRun } from "@/server/runs/act-on-run";
import { applyRun } from "@/server/runs/apply";
import { runFreshness } from "@/server/runs/freshness";
import { isApplied } from "@/server/runs/is-applied";
import { previewRequest } from "@/server/runs/preview";
import { followRun, listRuns, runDiff, runOutline, runSummary, type RunSummary } from "@/server/runs/read-runs";
import { submitGate, submitRun, submitVerify } from "@/server/runs/submit";
import { MAX_PATCH_BYTES } from "@/server/workspace/patch/apply-patch";
import { adminProcedure, assertMayUse, byId, inProject, operatorProcedure, router, viewerProcedure } from "./trpc";

/** A patch travels as base64, since it may hold bytes that are not UTF-8. An agent is picked by name, never by command. */
const changeSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("none") }),
  z.object({ kind: z.literal("core") }),
  z.object({ kind: z.literal("run"), id: z.string() }),
  z.strictObject({ kind: z.literal("agent"), name: z.string() }),
  z.object({ kind: z.literal("ref"), ref: z.string().trim().min(1, "must not be empty") }),
  z
    .object({
      kind: z.literal("patch"),
      name: z.string().max(255),
      base64: z.string().max((MAX_PATCH_BYTES * 4) / 3, "is too large"),
    })
    .transform(({ base64, ...patch }) => ({ ...patch, bytes: Buffer.from(base64, "base64") })),
]);

/** For whatever acts on a run's project. */
async function listedRun(id: string): Promise<RunSummary> {
  const run = await runSummary(id);
  await assertListed(run.project);
  return run;
}

export const runsRouter = router({
  list: viewerProcedure
    .input(
      z.object({
        projectId: z.string().optional(),
        cursor: z.string().nullish(),
        limit: z.int().min(1).max(100).default(20),
      }),
    )
    .query(({ input }) => listRuns(input)),
  get: viewerProcedure
    .input(byId.extend({ before: z.int().min(1).optional() }))
    .query(({ input }) => runOutline(input.id, input.before)),
  follow: viewerProcedure.input(byId).subscription(({ input, signal }) => followRun(input.id, signal)),
  freshness: viewerProcedure.input(byId).query(async ({ input, ctx }) => {
    const { project } = await runSummary(input.id);
    return (await isRemoved({ id: project.id })) ? null : runFreshness(input.id, ctx.actor);
  }),
  applied: viewerProcedure.input(byId).query(async ({ input }) => {
    const run = await runOutline(input.id);
    // A removed project's folder is no longer read.
    return (await isRemoved({ id: run.project.id })) ? run.appliedAt !== null : isApplied(run);
  }),
  diff: viewerProcedure
    .input(byId.extend({ epoch: z.int().min(1).optional() }))
    .query(async ({ input }) => (await runDiff(input.id, input.epoch)).toString()),
  preview: viewerProcedure
    .input(inProject.extend({ request: z.string() }))
    .query(async ({ input, ctx }) => previewRequest(await getProject(input.projectId), input.request, ctx.actor)),
  start: operatorProcedure
    .input(inProject.extend({ request: z.string(), change: changeSchema, useModel: z.boolean().optional() }))
    .mutation(async ({ input, ctx }) => {
      assertMayUse(input.change, ctx);
      const change = input.change.kind === "run" ? await patchOfRun(input.change.id) : input.change;
      return {
        id: await submitRun({ ...input, change, project: await getProject(input.projectId), actor: ctx.actor }),
      };
    }),
  verify: operatorProcedure
    .input(
      inProject.extend({
        standardId: z.string().optional(),
        section: z.string().optional(),
        at: z.string().max(255).optional(),
      }),
    )
    .mutation(async ({ input, ctx }) => ({
      id: await submitVerify({ ...input, project: await getProject(input.projectId), actor: ctx.actor }),
    })),
  gate: operatorProcedure.input(inProject.extend({ base: z.string() })).mutation(async ({ input, ctx }) => ({
    id: await submitGate({ base: input.base, project: await getProject(input.projectId), actor: ctx.actor }),
  })),
  repeat: operatorProcedure.input(byId).mutation(async ({ input, ctx }) => {
    assertMayUse((await listedRun(input.id)).order.coder, ctx);
    return { id: await repeatRun(input.id, ctx.actor) };
  }),
  cancel: operatorProcedure.input(byId).mutation(({ input, ctx }) => cancelRun(input.id, ctx.actor)),
  // A change may rewrite onus.json, or a file that a check runs.
  applyChange: adminProcedure.input(byId).mutation(async ({ input, ctx }) => {
    await listedRun(input.id);
    return applyRun(input.id, ctx.actor);
  }),
});
