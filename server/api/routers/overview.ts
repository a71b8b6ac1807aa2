import { listSummaries, summariesQuerySchema } from "@/server/overview/list-summaries";
import { router, viewerProcedure } from "./trpc";

export const overviewRouter = router({
  projects: viewerProcedure.input(summariesQuerySchema.prefault({})).query(({ input }) => listSummaries(input)),
});
