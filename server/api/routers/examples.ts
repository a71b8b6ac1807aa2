import { z } from "zod";
import { createBoardExample } from "@/server/examples/board-example";
import { readExamples } from "@/server/examples/catalogue";
import { runExample } from "@/server/examples/run-example";
import { operatorProcedure, router, viewerProcedure } from "./trpc";

export const examplesRouter = router({
  list: viewerProcedure.query(() => readExamples()),
  createBoard: operatorProcedure.mutation(({ ctx }) => createBoardExample(ctx.actor)),
  run: operatorProcedure
    .input(z.object({ name: z.string(), scenario: z.string() }))
    .mutation(async ({ input, ctx }) => ({ id: await runExample({ ...input, actor: ctx.actor }) })),
});
