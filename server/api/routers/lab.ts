import { z } from "zod";
import { followedMission } from "@/server/boards/lab/followed-mission";
import { openLab } from "@/server/boards/lab/lab";
import { labBoardSchema } from "@/server/boards/lab/lab-board";
import { askSpecKitty, findSpecKitty } from "@/server/boards/lab/spec-kitty";
import { watchFollowed } from "@/server/boards/watching/watch-lab";
import { getProject } from "@/server/projects/projects";
import { inMission, inProject, operatorProcedure, router, viewerProcedure } from "./trpc";

const onBoard = z.object({ board: labBoardSchema });

export const labRouter = router({
  open: viewerProcedure.input(onBoard).query(({ input, signal }) => openLab(input.board, signal)),
  mission: viewerProcedure
    .input(inMission)
    .query(async ({ input }) => followedMission((await getProject(input.projectId)).repository, input.slug)),
  follow: viewerProcedure
    .input(inProject)
    .subscription(async ({ input, signal }) => watchFollowed((await getProject(input.projectId)).repository, signal)),
  hasSpecKitty: viewerProcedure.query(() => findSpecKitty() !== null),
  askSpecKitty: operatorProcedure.input(onBoard).mutation(({ input, signal }) => askSpecKitty(input.board, signal)),
});
