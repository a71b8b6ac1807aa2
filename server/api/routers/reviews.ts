import { z } from "zod";
import { listReviews, reviewOfRun } from "@/server/boards/reviews/list";
import { startReview } from "@/server/boards/reviews/start";
import { editProject } from "@/server/projects/edit-project";
import { getProject } from "@/server/projects/projects";
import { adminProcedure, byId, inMission, operatorProcedure, router, viewerProcedure } from "./trpc";

const ofPackage = inMission.extend({ wp: z.string() });

async function start(
  { projectId, slug }: z.infer<typeof inMission>,
  wp: string | null,
  actor: string,
): Promise<{ id: string }> {
  return { id: await startReview({ project: await getProject(projectId), slug, wp, actor }) };
}

export const reviewsRouter = router({
  list: viewerProcedure.input(inMission).query(({ input, ctx }) => listReviews(input.projectId, input.slug, ctx.actor)),
  ofRun: viewerProcedure.input(byId).query(({ input }) => reviewOfRun(input.id)),
  start: operatorProcedure.input(ofPackage).mutation(({ input, ctx }) => start(input, input.wp, ctx.actor)),
  startAccept: operatorProcedure.input(inMission).mutation(({ input, ctx }) => start(input, null, ctx.actor)),
  bind: adminProcedure
    .input(ofPackage.extend({ provisions: z.array(z.string()) }))
    .mutation(({ input: { projectId, ...edit }, ctx }) =>
      editProject({ projectId, edit: { action: "package", ...edit }, actor: ctx.actor }),
    ),
});
