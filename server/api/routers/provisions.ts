import { z } from "zod";
import { testsEditSchema } from "@/server/projects/bind-tests";
import { editProject } from "@/server/projects/edit-project";
import { provisionStory } from "@/server/projects/matrix/provision-story";
import { provisionAtSchema } from "@/server/projects/suites/look-up";
import { provisionTests } from "@/server/projects/suites/provision-tests";
import { excerptSchema, readExcerpts } from "@/server/projects/suites/source-file";
import { adminProcedure, inProject, router, viewerProcedure } from "./trpc";

const MOST_AT_ONCE = 100;

export const provisionsRouter = router({
  story: viewerProcedure.input(provisionAtSchema).query(({ input, ctx }) => provisionStory(input, ctx.actor)),
  tests: viewerProcedure
    .input(
      provisionAtSchema.extend({
        search: z.string().max(200, "is too long").default(""),
        limit: z.int().min(1).max(MOST_AT_ONCE).default(10),
      }),
    )
    .query(({ input, ctx }) => provisionTests(input, ctx.actor)),
  /** It names tests and not places in the file, so it needs no version. */
  bind: adminProcedure
    .input(inProject.extend({ edit: testsEditSchema }))
    .mutation(({ input, ctx }) => editProject({ ...input, actor: ctx.actor })),
  /** It shows any of the source, so it needs the role that the counterexample editor does. */
  source: adminProcedure
    .input(inProject.extend({ places: z.array(excerptSchema).max(MOST_AT_ONCE) }))
    .query(({ input }) => readExcerpts(input.projectId, input.places)),
});
