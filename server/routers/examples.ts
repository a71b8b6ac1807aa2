import { z } from "zod";
import { readExamples } from "@/server/runs/examples/catalogue";
import { runExample } from "@/server/runs/examples/run-example";
import { procedure, router } from "./trpc";

export const examplesRouter = router({
  list: procedure.query(() => readExamples()),
  run: procedure
    .input(z.object({ name: z.string(), scenario: z.string() }))
    .mutation(async ({ input, ctx }) => ({ id: await runExample({ ...input, actor: ctx.actor }) })),
});
