import { z } from "zod";
import { editProject } from "@/server/catalog/edit-project";
import { getProject } from "@/server/catalog/projects";
import { listReviews, reviewOfRun } from "@/server/runs/reviews/list";
import { startReview } from "@/server/runs/reviews/start";
import { byId, procedure, router } from "./trpc";

const inMission = z.object({ projectId: z.string(), slug: z.string() });
const ofPackage = inMission.extend({ wp: z.string() });

async function start(
  { projectId, slug }: z.infer<typeof inMission>,
  wp: string | null,
  actor: string,
): Promise<{ id: string }> {
  return { id: await startReview({ folder: (await getProject(projectId)).path, slug, wp, actor }) };
}

export const reviewsRouter = router({
  list: procedure.input(inMission).query(({ input }) => listReviews(input.projectId, input.slug)),
  ofRun: procedure.input(byId).query(({ input }) => reviewOfRun(input.id)),
  start: procedure.input(ofPackage).mutation(({ input, ctx }) => start(input, input.wp, ctx.actor)),
  startAccept: procedure.input(inMission).mutation(({ input, ctx }) => start(input, null, ctx.actor)),
  bind: procedure
    .input(ofPackage.extend({ provisions: z.array(z.string()) }))
    .mutation(({ input: { projectId, ...edit }, ctx }) =>
      editProject({ projectId, edit: { action: "package", ...edit }, actor: ctx.actor }),
    ),
});
