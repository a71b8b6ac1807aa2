import { z } from "zod";
import { filesToEdit, sourceToEdit } from "@/server/projects/counterexamples/read-source";
import { cancelTrial, draftSchema, readTrial, startTrial } from "@/server/projects/counterexamples/trial-job";
import { adminProcedure, byId, inProject, router } from "./trpc";

/** The editor's procedures. They show any of the source, so even those that read need the role that saves. */
export const counterexamplesRouter = router({
  files: adminProcedure.input(inProject).query(({ input }) => filesToEdit(input.projectId)),
  source: adminProcedure
    .input(inProject.extend({ file: z.string() }))
    .query(({ input }) => sourceToEdit(input.projectId, input.file)),
  start: adminProcedure.input(draftSchema).mutation(({ input, ctx }) => startTrial(input, ctx.actor)),
  trial: adminProcedure.input(byId).query(({ input }) => readTrial(input.id)),
  cancel: adminProcedure.input(byId).mutation(({ input }) => cancelTrial(input.id)),
});
