import { z } from "zod";
import { offeredCommits } from "@/server/projects/matrix/compare/commits";
import { compare } from "@/server/projects/matrix/compare/compare";
import { getProject } from "@/server/projects/projects";
import { inProject, router, viewerProcedure } from "./trpc";

const address = z.string().max(400, "is too long");

export const compareRouter = router({
  get: viewerProcedure
    .input(z.object({ a: address, b: address, standardId: z.string().optional() }))
    .query(({ input, ctx }) => compare(input, ctx.actor)),
  commits: viewerProcedure
    .input(inProject)
    .query(async ({ input }) => offeredCommits((await getProject(input.projectId)).repository)),
});
