import { z } from "zod";
import { offeredCommands, provisionTests, suiteState } from "@/server/projects/suites/read-suite";
import { cancelSuite, startSuite } from "@/server/projects/suites/run-suite";
import { byId, operatorProcedure, router, viewerProcedure } from "./trpc";

const suiteRef = z.object({ projectId: z.string(), suite: z.string() });

export const suitesRouter = router({
  offers: viewerProcedure.input(byId).query(({ input }) => offeredCommands(input.id)),
  state: viewerProcedure.input(suiteRef).query(({ input }) => suiteState(input)),
  provisions: viewerProcedure
    .input(suiteRef.extend({ standard: z.string() }))
    .query(({ input, ctx }) => provisionTests(input, ctx.actor)),
  start: operatorProcedure.input(suiteRef).mutation(({ input }) => startSuite(input)),
  cancel: operatorProcedure.input(suiteRef).mutation(({ input }) => cancelSuite(input)),
});
