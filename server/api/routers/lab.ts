import { z } from "zod";
import { openLab } from "@/server/boards/lab/lab";
import { labBoardSchema } from "@/server/boards/lab/lab-board";
import { PRESET_IDS } from "@/server/boards/lab/presets";
import type { LabSource } from "@/server/boards/lab/source";
import { askSpecKitty, findSpecKitty } from "@/server/boards/lab/spec-kitty";
import { watchLab } from "@/server/boards/watching/watch-lab";
import { getProject } from "@/server/projects/projects";
import { inMission, operatorProcedure, router, viewerProcedure } from "./trpc";

const inLab = z.object({
  source: z.union([z.object({ preset: z.enum(PRESET_IDS) }), inMission]),
});

async function sourceOf({ source }: z.infer<typeof inLab>): Promise<LabSource> {
  return "preset" in source ? source : { root: (await getProject(source.projectId)).repository, slug: source.slug };
}

export const labRouter = router({
  open: viewerProcedure.input(inLab).query(async ({ input }) => openLab(await sourceOf(input))),
  follow: viewerProcedure
    .input(inLab)
    .subscription(async ({ input, signal }) => watchLab(await sourceOf(input), signal)),
  edit: operatorProcedure
    .input(inLab.extend({ change: z.union([z.literal("reset"), labBoardSchema]) }))
    .mutation(async ({ input }) => openLab(await sourceOf(input), input.change)),
  hasSpecKitty: viewerProcedure.query(() => findSpecKitty() !== null),
  askSpecKitty: operatorProcedure
    .input(inLab)
    .mutation(async ({ input, signal }) => askSpecKitty(await sourceOf(input), signal)),
});
