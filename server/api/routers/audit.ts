import { z } from "zod";
import { TOPICS } from "@/server/audit/describe";
import { stageSchema } from "@/server/audit/events";
import { readSteps } from "@/server/audit/outline";
import { installationKey } from "@/server/audit/proof/signing-key";
import { queryTrail } from "@/server/audit/query-trail";
import { addNote, hasSignedOff, readRemarks, takeStance } from "@/server/audit/remarks";
import { storyOf } from "@/server/audit/story";
import { checkTrail } from "@/server/audit/trail";
import { operatorProcedure, router, viewerProcedure } from "./trpc";

const ofRun = z.object({ runId: z.string() });
/** The event at which `check` found the chain broken. Nothing from there on is read. */
const sound = ofRun.extend({ before: z.int().min(1).optional() });
const remark = ofRun.extend({ text: z.string().trim().max(4000, "is too long") });

export const auditRouter = router({
  trail: viewerProcedure
    .input(
      sound.extend({
        runId: z.string().optional(),
        topic: z.enum(TOPICS).optional(),
        stage: stageSchema.optional(),
        kind: z.string().optional(),
        epoch: z.int().optional(),
        provision: z.string().optional(),
        search: z.string().max(500, "is too long").optional(),
        from: z.int().min(0).optional(),
        cursor: z.int().min(0).nullish(),
        limit: z.int().min(1).max(500).default(100),
      }),
    )
    .query(({ input }) => queryTrail(input)),
  check: viewerProcedure.input(ofRun).query(({ input }) => checkTrail(input.runId)),
  steps: viewerProcedure.input(sound).query(({ input }) => readSteps(input.runId, input.before)),
  story: viewerProcedure
    .input(sound.extend({ provision: z.string() }))
    .query(({ input }) => storyOf(input.runId, input.provision, input.before)),
  remarks: viewerProcedure.input(ofRun).query(async ({ input: { runId }, ctx }) => ({
    ...(await readRemarks(runId)),
    signedByCaller: await hasSignedOff(runId, ctx.actor),
  })),
  note: operatorProcedure
    .input(remark.extend({ provision: z.string().optional(), seq: z.int().optional() }))
    .mutation(({ input, ctx }) => addNote({ ...input, actor: ctx.actor })),
  stance: operatorProcedure
    .input(remark.extend({ objects: z.boolean() }))
    .mutation(({ input, ctx }) => takeStance({ ...input, actor: ctx.actor })),
  key: viewerProcedure.query(() => installationKey()),
});
