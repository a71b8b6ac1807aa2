import { z } from "zod";
import { listMissionNames } from "@/server/boards/mission-names";
import { findAnything } from "../palette";
import { router, viewerProcedure } from "./trpc";

export const paletteRouter = router({
  search: viewerProcedure
    .input(z.object({ text: z.string().max(200, "is too long") }))
    .query(({ input }) => findAnything(input.text)),
  missions: viewerProcedure.query(() => listMissionNames()),
});
