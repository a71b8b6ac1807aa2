import { isOpen } from "@/server/platform/jobs/job";
import { checkoutOrFault, type Checkout } from "@/server/runs/freshness";
import { listRuns } from "@/server/runs/read-runs";
import { waitingProposals } from "@/server/runs/standing/proposals";
import { hasGateJob } from "../gate-job";
import { getProject } from "../projects";
import { lastResult } from "../suites/results";
import { matricesIn } from "./matrices";
import type { Matrix, MatrixRow } from "./matrix";
import { nextSteps, type Situation, type Step, type StepRow } from "./next-steps";

/** A run that has not ended is among the newest. */
const NEWEST_RUNS = 10;
const UNREAD = {
  standards: [],
  problems: [],
  verifying: null,
  proposals: [],
  hasListedTests: false,
  hasGateJob: false,
};

export interface ProjectSummary {
  /** Those that can be read. */
  standards: Pick<Matrix, "standard" | "totals" | "strengths" | "trend">[];
  steps: Step[];
}

function stepRowOf(row: MatrixRow): StepRow {
  return {
    ...row,
    isBound: row.checks.length + row.symbols.length > 0,
    needsCounterexample: row.standing === "NOT_DEMONSTRATED" && row.current?.nextStep?.action === "ADD_COUNTEREXAMPLE",
    hasExpired: row.deviation?.expired === true,
  };
}

async function situationOf(checkout: Checkout, matrices: Matrix[]): Promise<Situation> {
  const { id: projectId, config, unavailable, bindings } = checkout;
  const { runs } = await listRuns({ projectId, limit: NEWEST_RUNS });
  const listings = await Promise.all(Object.keys(config.suites ?? {}).map((suite) => lastResult({ projectId, suite })));
  return {
    fault: unavailable[0] ?? null,
    standards: matrices.map((matrix) => ({ ...matrix, rows: matrix.rows.map(stepRowOf) })),
    problems: bindings.omissions.map(({ kind, annotation, message }) => ({ kind: annotation ? null : kind, message })),
    verifying:
      runs.find(({ plan, state }) => plan.kind === "verify" && !plan.base && !plan.at && isOpen(state))?.id ?? null,
    proposals: (await waitingProposals(projectId, checkout)).map(({ runId }) => runId),
    hasListedTests: listings.some((listing) => listing?.tests.length),
    hasGateJob: await hasGateJob(checkout),
  };
}

/** Where a project stands as it is now, by its matrices' own totals, and what to do next. */
export async function projectSummary(projectId: string, actor: string): Promise<ProjectSummary> {
  const project = await getProject(projectId);
  const checkout = await checkoutOrFault(project, actor);
  if ("fault" in checkout)
    return { standards: [], steps: nextSteps({ ...UNREAD, fault: { message: checkout.fault, reading: false } }) };
  const matrices = await matricesIn(project, checkout);
  return {
    standards: matrices.map(({ standard, totals, strengths, trend }) => ({ standard, totals, strengths, trend })),
    steps: nextSteps(await situationOf(checkout, matrices)),
  };
}
