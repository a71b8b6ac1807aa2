import { z } from "zod";
import { editProject, projectEditSchema } from "@/server/projects/edit-project";
import { projectSummary } from "@/server/projects/matrix/project-summary";
import { projectDetail } from "@/server/projects/project-detail";
import { addProject, listProjects, removeProject } from "@/server/projects/projects";
import { cancelWorkOfRemovedProjects } from "@/server/runs/queue";
import { adminProcedure, byId, router, viewerProcedure } from "./trpc";

export const projectsRouter = router({
  list: viewerProcedure.query(() => listProjects()),
  get: viewerProcedure.input(byId).query(({ input, ctx }) => projectDetail(input.id, ctx.actor)),
  summary: viewerProcedure.input(byId).query(({ input, ctx }) => projectSummary(input.id, ctx.actor)),
  add: adminProcedure
    .input(z.object({ path: z.string().trim().min(1, "must not be empty") }))
    .mutation(({ input, ctx }) => addProject(input.path, ctx.actor)),
  remove: adminProcedure.input(byId).mutation(async ({ input, ctx }) => {
    await removeProject(input.id, ctx.actor);
    await cancelWorkOfRemovedProjects(ctx.actor);
  }),
  edit: adminProcedure
    .input(z.object({ projectId: z.string(), version: z.string(), edit: projectEditSchema }))
    .mutation(({ input, ctx }) => editProject({ ...input, actor: ctx.actor })),
});
