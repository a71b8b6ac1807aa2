import { z } from "zod";
import { LANES } from "@/server/boards/engine/lanes";
import { viewMission } from "@/server/boards/engine/missions";
import { missionRows } from "@/server/boards/mission-rows";
import { moveOnBoard, repairOnBoard } from "@/server/boards/moves";
import { listBoards } from "@/server/boards/project-boards";
import { followMissions } from "@/server/boards/watching/watch-boards";
import { getProject } from "@/server/projects/projects";
import { inMission, inProject, operatorProcedure, router, viewerProcedure } from "./trpc";

const moveSchema = inMission.extend({
  wp: z.string(),
  to: z.enum(LANES),
  reason: z.string().max(4000),
  force: z.boolean().optional(),
  expectedLane: z.enum([...LANES, "genesis"]),
});

async function rootOf({ projectId }: z.infer<typeof inProject>): Promise<string> {
  return (await getProject(projectId)).repository;
}

export const boardsRouter = router({
  list: viewerProcedure.query(() => listBoards()),
  project: viewerProcedure.input(inProject).query(({ input }) => getProject(input.projectId)),
  missions: viewerProcedure.input(inProject).query(async ({ input }) => missionRows(await rootOf(input))),
  follow: viewerProcedure
    .input(inProject.extend({ slug: z.string().optional() }))
    .subscription(async ({ input, signal }) => followMissions(await rootOf(input), input.slug, signal)),
  mission: viewerProcedure.input(inMission).query(async ({ input }) => viewMission(await rootOf(input), input.slug)),
  move: operatorProcedure
    .input(moveSchema)
    .mutation(async ({ input, ctx }) => moveOnBoard({ ...input, root: await rootOf(input), actor: ctx.actor })),
  repair: operatorProcedure
    .input(inMission)
    .mutation(async ({ input, ctx }) =>
      repairOnBoard({ root: await rootOf(input), slug: input.slug, actor: ctx.actor }),
    ),
});
