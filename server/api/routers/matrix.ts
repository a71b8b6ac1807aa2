import { z } from "zod";
import { heedMatrix } from "@/server/overview/store";
import { bulkDeclarationSchema, declareInBulk, undoDeclaration, undoSchema } from "@/server/projects/matrix/declare";
import { matrixOf } from "@/server/projects/matrix/matrix-of";
import { adminProcedure, router, viewerProcedure } from "./trpc";

export const matrixRouter = router({
  get: viewerProcedure
    .input(z.object({ projectId: z.string(), standardId: z.string().optional() }))
    .query(({ input, ctx }) => matrixOf(input.projectId, input.standardId, ctx.actor).then(heedMatrix)),
  declare: adminProcedure.input(bulkDeclarationSchema).mutation(({ input, ctx }) => declareInBulk(input, ctx.actor)),
  undo: adminProcedure.input(undoSchema).mutation(({ input, ctx }) => undoDeclaration(input, ctx.actor)),
});
