import { z } from "zod";
import { makeCorrection, undoCorrection } from "@/server/catalog/corrections";
import { extractionReview, suggestProvision } from "@/server/catalog/extraction-review";
import { findProvisions, provisionsNamed } from "@/server/catalog/find-provisions";
import { cancelIngest, forgetFailedIngests, runningIngests } from "@/server/catalog/ingests";
import { importCorrections, saveCorrections } from "@/server/catalog/project-corrections";
import { getProject } from "@/server/catalog/projects";
import { provisionDetail } from "@/server/catalog/provision-detail";
import { standardDiff, switchPlan } from "@/server/catalog/revisions";
import { standardOutline, standardPart } from "@/server/catalog/standard-text";
import { listCorrectedStandards } from "@/server/catalog/standards";
import { standardRefSchema } from "@/server/projects/provision-ref";
import { draftSchema, keywordRefSchema } from "@/server/standards/corrections/correction";
import { FORMATS } from "@/server/standards/formats/registry";
import { adminProcedure, operatorProcedure, router, viewerProcedure } from "./trpc";

const inStandards = z.object({ standards: z.array(standardRefSchema) });
const ofStandard = z.object({ standard: standardRefSchema });
const inProject = ofStandard.extend({ projectId: z.string() });

export const standardsRouter = router({
  list: viewerProcedure.query(() => listCorrectedStandards()),
  extensions: viewerProcedure.query(() => FORMATS.flatMap(({ extensions }) => extensions)),
  listExtensions: viewerProcedure.query(() =>
    FORMATS.flatMap(({ extensions, hasColumns }) => (hasColumns ? extensions : [])),
  ),
  outline: viewerProcedure.input(standardRefSchema).query(({ input }) => standardOutline(input)),
  part: viewerProcedure
    .input(standardRefSchema.extend({ part: z.int().min(0) }))
    .query(({ input }) => standardPart(input, input.part)),
  provision: viewerProcedure
    .input(standardRefSchema.extend({ name: z.string() }))
    .query(({ input }) => provisionDetail(input, input.name)),
  named: viewerProcedure
    .input(inStandards.extend({ name: z.string() }))
    .query(({ input }) => provisionsNamed(input.standards, input.name)),
  search: viewerProcedure
    .input(
      inStandards.extend({
        text: z.string().max(1000, "is too long"),
        normativeOnly: z.boolean().optional(),
        limit: z.int().min(1).max(200).default(50),
        cursor: z.int().min(0).nullish(),
      }),
    )
    .query(({ input }) => findProvisions(input)),

  review: viewerProcedure.input(standardRefSchema).query(({ input }) => extractionReview(input)),
  suggestion: viewerProcedure
    .input(ofStandard.extend({ keyword: keywordRefSchema }))
    .query(({ input }) => suggestProvision(input.standard, input.keyword)),
  correct: adminProcedure
    .input(ofStandard.extend({ draft: draftSchema }))
    .mutation(({ input, ctx }) => makeCorrection(input.standard, input.draft, ctx.actor)),
  undo: adminProcedure
    .input(ofStandard.extend({ id: z.string() }))
    .mutation(({ input, ctx }) => undoCorrection(input.standard, input.id, ctx.actor)),
  saveCorrections: adminProcedure
    .input(inProject)
    .mutation(({ input, ctx }) => saveCorrections(input.projectId, input.standard, ctx.actor)),
  importCorrections: adminProcedure
    .input(inProject)
    .mutation(({ input, ctx }) => importCorrections(input.projectId, input.standard, ctx.actor)),

  diff: viewerProcedure
    .input(z.object({ id: z.string(), from: z.string(), to: z.string(), projectId: z.string().optional() }))
    .query(async ({ input: { projectId, ...revisions }, ctx }) => {
      const project = projectId === undefined ? undefined : await getProject(projectId);
      return standardDiff({ ...revisions, project, actor: ctx.actor });
    }),
  switchPlan: viewerProcedure
    .input(inProject)
    .query(async ({ input, ctx }) => switchPlan(await getProject(input.projectId), input.standard, ctx.actor)),

  ingests: viewerProcedure.query(() => runningIngests()),
  cancelIngest: operatorProcedure.input(standardRefSchema).mutation(({ input }) => cancelIngest(input)),
  readAgain: operatorProcedure.input(standardRefSchema).mutation(({ input }) => forgetFailedIngests(input)),
});
