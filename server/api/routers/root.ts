import { accountRouter, tokensRouter, usersRouter } from "./accounts";
import { auditRouter } from "./audit";
import { boardsRouter } from "./boards";
import { compareRouter } from "./compare";
import { correctionsRouter } from "./corrections";
import { counterexamplesRouter } from "./counterexamples";
import { demonstrationsRouter } from "./demonstrations";
import { examplesRouter } from "./examples";
import { labRouter } from "./lab";
import { matrixRouter } from "./matrix";
import { overviewRouter } from "./overview";
import { paletteRouter } from "./palette";
import { projectsRouter } from "./projects";
import { proposalsRouter } from "./proposals";
import { provisionsRouter } from "./provisions";
import { reportsRouter } from "./reports";
import { reviewsRouter } from "./reviews";
import { runsRouter } from "./runs";
import { settingsRouter } from "./settings";
import { standardsRouter } from "./standards";
import { suitesRouter } from "./suites";
import { router } from "./trpc";

export const appRouter = router({
  account: accountRouter,
  users: usersRouter,
  tokens: tokensRouter,
  overview: overviewRouter,
  projects: projectsRouter,
  standards: standardsRouter,
  corrections: correctionsRouter,
  runs: runsRouter,
  matrix: matrixRouter,
  compare: compareRouter,
  provisions: provisionsRouter,
  demonstrations: demonstrationsRouter,
  proposals: proposalsRouter,
  palette: paletteRouter,
  examples: examplesRouter,
  audit: auditRouter,
  boards: boardsRouter,
  lab: labRouter,
  reports: reportsRouter,
  reviews: reviewsRouter,
  settings: settingsRouter,
  suites: suitesRouter,
  counterexamples: counterexamplesRouter,
});
export type AppRouter = typeof appRouter;
