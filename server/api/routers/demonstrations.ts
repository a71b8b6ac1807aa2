import { z } from "zod";
import { getProject } from "@/server/projects/projects";
import { budgetWishSchema, submitDemonstration } from "@/server/runs/demonstrate/submit";
import { assertMayUse, inProject, operatorProcedure, router } from "./trpc";

/** An agent is picked by name, never by command. */
const coderSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("core") }),
  z.strictObject({ kind: z.literal("agent"), name: z.string() }),
]);

export const demonstrationsRouter = router({
  start: operatorProcedure
    .input(
      inProject.extend({
        standardId: z.string(),
        section: z.string().optional(),
        coder: coderSchema,
        ...budgetWishSchema.shape,
      }),
    )
    .mutation(async ({ input, ctx }) => {
      assertMayUse(input.coder, ctx);
      return {
        id: await submitDemonstration({ ...input, project: await getProject(input.projectId), actor: ctx.actor }),
      };
    }),
});
