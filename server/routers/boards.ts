import { z } from "zod";
import { LANES } from "@/server/board/lanes";
import { viewMission } from "@/server/board/missions";
import { moveOnBoard, repairOnBoard } from "@/server/catalog/board-moves";
import { missionRows } from "@/server/catalog/kept-rows";
import { listBoards, withMissionsFlag } from "@/server/catalog/project-boards";
import { getProject } from "@/server/catalog/projects";
import { followMissions } from "@/server/catalog/watch-boards";
import { procedure, router } from "./trpc";

const inProject = z.object({ projectId: z.string() });
const inMission = inProject.extend({ slug: z.string() });
const moveSchema = inMission.extend({
  wp: z.string(),
  to: z.enum(LANES),
  reason: z.string().max(4000),
  expectedLane: z.enum([...LANES, "genesis"]),
});

async function rootOf({ projectId }: z.infer<typeof inProject>): Promise<string> {
  return (await getProject(projectId)).path;
}

export const boardsRouter = router({
  list: procedure.query(() => listBoards()),
  project: procedure.input(inProject).query(async ({ input }) => withMissionsFlag(await getProject(input.projectId))),
  missions: procedure.input(inProject).query(async ({ input }) => missionRows(await rootOf(input))),
  follow: procedure
    .input(inProject)
    .subscription(async ({ input, signal }) => followMissions(await rootOf(input), signal)),
  mission: procedure.input(inMission).query(async ({ input }) => viewMission(await rootOf(input), input.slug)),
  move: procedure
    .input(moveSchema)
    .mutation(async ({ input, ctx }) => moveOnBoard({ ...input, root: await rootOf(input), actor: ctx.actor })),
  repair: procedure
    .input(inMission)
    .mutation(async ({ input, ctx }) =>
      repairOnBoard({ root: await rootOf(input), slug: input.slug, actor: ctx.actor }),
    ),
});
