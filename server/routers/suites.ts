import { z } from "zod";
import { offeredCommands, provisionTests, suiteState } from "@/server/suites/read-suite";
import { cancelSuite, startSuite } from "@/server/suites/run-suite";
import { byId, procedure, router } from "./trpc";

const suiteRef = z.object({ projectId: z.string(), suite: z.string() });

export const suitesRouter = router({
  offers: procedure.input(byId).query(({ input }) => offeredCommands(input.id)),
  state: procedure.input(suiteRef).query(({ input }) => suiteState(input)),
  provisions: procedure
    .input(suiteRef.extend({ standard: z.string() }))
    .query(({ input, ctx }) => provisionTests(input, ctx.actor)),
  start: procedure.input(suiteRef).mutation(({ input }) => startSuite(input)),
  cancel: procedure.input(suiteRef).mutation(({ input }) => cancelSuite(input)),
});
