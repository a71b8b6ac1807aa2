import { z } from "zod";
import { findProvisions, provisionsNamed } from "@/server/catalog/find-provisions";
import { provisionDetail } from "@/server/catalog/provision-detail";
import { standardOutline, standardPart } from "@/server/catalog/standard-text";
import { listStandards } from "@/server/catalog/standards";
import { standardRefSchema } from "@/server/projects/provision-ref";
import { FORMATS } from "@/server/standards/formats/registry";
import { procedure, router } from "./trpc";

const inStandards = z.object({ standards: z.array(standardRefSchema) });

export const standardsRouter = router({
  list: procedure.query(() => listStandards()),
  extensions: procedure.query(() => FORMATS.flatMap(({ extensions }) => extensions)),
  outline: procedure.input(standardRefSchema).query(({ input }) => standardOutline(input)),
  part: procedure
    .input(standardRefSchema.extend({ part: z.int().min(0) }))
    .query(({ input }) => standardPart(input, input.part)),
  provision: procedure
    .input(standardRefSchema.extend({ name: z.string() }))
    .query(({ input }) => provisionDetail(input, input.name)),
  named: procedure
    .input(inStandards.extend({ name: z.string() }))
    .query(({ input }) => provisionsNamed(input.standards, input.name)),
  search: procedure
    .input(
      inStandards.extend({
        text: z.string().max(1000, "is too long"),
        normativeOnly: z.boolean().optional(),
        limit: z.int().min(1).max(200).default(50),
        cursor: z.int().min(0).nullish(),
      }),
    )
    .query(({ input }) => findProvisions(input)),
});
