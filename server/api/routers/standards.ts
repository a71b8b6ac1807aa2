import { z } from "zod";
import { getProject } from "@/server/projects/projects";
import { standardDiff, switchPlan } from "@/server/projects/switch-revision";
import { draftSchema, keywordRefSchema } from "@/server/standards/corrections/correction";
import { importCorrections, saveCorrections } from "@/server/standards/corrections/store/in-project";
import { makeCorrection, undoCorrection } from "@/server/standards/corrections/store/make";
import { standardRefSchema } from "@/server/standards/provision-ref";
import { extractionReport, suggestProvision } from "@/server/standards/store/extraction-report";
import { findProvisions, provisionsNamed } from "@/server/standards/store/find-provisions";
import { cancelIngest, forgetFailedIngests, runningIngests } from "@/server/standards/store/ingests";
import { removeStandard, renameStandard } from "@/server/standards/store/manage";
import { provisionDetail } from "@/server/standards/store/provision-detail";
import { listRetirements } from "@/server/standards/store/retired";
import { standardOutline, standardPart } from "@/server/standards/store/standard-text";
import { listCorrectedStandards } from "@/server/standards/store/standards";
import { usesOf } from "@/server/standards/store/uses";
import { adminProcedure, operatorProcedure, router, viewerProcedure } from "./trpc";

const inStandards = z.object({ standards: z.array(standardRefSchema) });
const ofStandard = z.object({ standard: standardRefSchema });
const inProject = ofStandard.extend({ projectId: z.string() });
const selection = standardRefSchema.partial({ revision: true });

export const standardsRouter = router({
  list: viewerProcedure.query(() => listCorrectedStandards()),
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

  extraction: viewerProcedure.input(standardRefSchema).query(({ input }) => extractionReport(input)),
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
    .input(
      z.object({
        id: z.string(),
        from: z.string(),
        to: z.string(),
        toId: z.string().optional(),
        projectId: z.string().optional(),
      }),
    )
    .query(async ({ input: { projectId, ...revisions }, ctx }) => {
      const project = projectId === undefined ? undefined : await getProject(projectId);
      return standardDiff({ ...revisions, project, actor: ctx.actor });
    }),
  switchPlan: viewerProcedure
    .input(inProject.extend({ replaces: z.string().optional() }))
    .query(async ({ input, ctx }) => switchPlan(await getProject(input.projectId), input, ctx.actor)),

  retired: viewerProcedure.query(() => listRetirements()),
  uses: viewerProcedure.input(standardRefSchema).query(({ input }) => usesOf(input)),
  rename: adminProcedure
    .input(z.object({ standard: selection, to: selection }))
    .mutation(({ input, ctx }) => renameStandard(input.standard, input.to, ctx.actor)),
  remove: adminProcedure.input(ofStandard).mutation(({ input, ctx }) => removeStandard(input.standard, ctx.actor)),

  ingests: viewerProcedure.query(() => runningIngests()),
  cancelIngest: operatorProcedure.input(standardRefSchema).mutation(({ input }) => cancelIngest(input)),
  readAgain: operatorProcedure.input(standardRefSchema).mutation(({ input }) => forgetFailedIngests(input)),
});
