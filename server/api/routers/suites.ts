import { z } from "zod";
import { offeredCommands, suiteProvisions, suiteState } from "@/server/projects/suites/read-suite";
import { suiteRefSchema } from "@/server/projects/suites/results";
import { cancelSuite, startSuite } from "@/server/projects/suites/run-suite";
import { byId, operatorProcedure, router, viewerProcedure } from "./trpc";

export const suitesRouter = router({
  offers: viewerProcedure.input(byId).query(({ input }) => offeredCommands(input.id)),
  state: viewerProcedure.input(suiteRefSchema).query(({ input }) => suiteState(input)),
  provisions: viewerProcedure
    .input(suiteRefSchema.extend({ standard: z.string() }))
    .query(({ input, ctx }) => suiteProvisions(input, ctx.actor)),
  start: operatorProcedure.input(suiteRefSchema).mutation(({ input }) => startSuite(input)),
  cancel: operatorProcedure.input(suiteRefSchema).mutation(({ input }) => cancelSuite(input)),
});
