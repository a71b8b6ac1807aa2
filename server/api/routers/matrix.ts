import { z } from "zod";
import { bulkDeclarationSchema, declareInBulk } from "@/server/projects/matrix/declare";
import { matrixOf } from "@/server/projects/matrix/matrix-of";
import { adminProcedure, router, viewerProcedure } from "./trpc";

export const matrixRouter = router({
  get: viewerProcedure
    .input(z.object({ projectId: z.string(), standardId: z.string().optional() }))
    .query(({ input, ctx }) => matrixOf(input.projectId, input.standardId, ctx.actor)),
  declare: adminProcedure.input(bulkDeclarationSchema).mutation(({ input, ctx }) => declareInBulk(input, ctx.actor)),
});
