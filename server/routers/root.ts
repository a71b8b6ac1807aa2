import { examplesRouter } from "./examples";
import { projectsRouter } from "./projects";
import { runsRouter } from "./runs";
import { standardsRouter } from "./standards";
import { router } from "./trpc";

export const appRouter = router({
  projects: projectsRouter,
  standards: standardsRouter,
  runs: runsRouter,
  examples: examplesRouter,
});
export type AppRouter = typeof appRouter;
