import { suiteCommandsFor, type SuiteCommand } from "@/server/engine/evidence/junit/commands";
import { standardById } from "@/server/engine/packet/choose-standard";
import { indexBy } from "@/server/platform/collections";
import { isOpen } from "@/server/platform/jobs/job";
import type { Provision } from "@/server/standards/document";
import { refTo } from "@/server/standards/provision-ref";
import { normativeOf } from "@/server/standards/revisions/pair";
import { sourceFiles } from "@/server/workspace/list-source";
import { suiteChecksOn, testsIn } from "../bind-tests";
import { loadProject } from "../load-project";
import { getProject } from "../projects";
import { claimsOf, placeTests } from "./candidates";
import { lastResult, type SuiteRef, type SuiteResult } from "./results";
import { latestListingJob } from "./run-suite";
import { readTestSources } from "./test-sources";

export async function offeredCommands(projectId: string): Promise<SuiteCommand[]> {
  const { folder } = await getProject(projectId);
  return suiteCommandsFor(folder, await sourceFiles(folder));
}

export interface SuiteState {
  /** A listing is queued, or under way. */
  running: boolean;
  /** No worker has taken it yet. */
  waiting?: boolean;
  step?: string;
  /** Why the latest listing did not finish. */
  error?: string;
  /** Left out while the suite runs, since a screen then asks often. */
  last: Omit<SuiteResult, "testsDigest"> | null;
}

export async function suiteState(ref: SuiteRef): Promise<SuiteState> {
  const job = await latestListingJob(ref);
  if (job && isOpen(job.state)) return { running: true, waiting: job.state === "QUEUED", step: job.step, last: null };
  const result = await lastResult(ref);
  if (!result) return { running: false, error: job?.error, last: null };
  const { command, report, finishedAt, durationMs, output, fault, warnings, tests } = result;
  return {
    running: false,
    error: job?.error,
    last: { command, report, finishedAt, durationMs, output, fault, warnings, tests },
  };
}

type Named = Pick<Provision, "instanceId" | "label">;

export interface TestProvisions {
  /** The test's full name. */
  id: string;
  bound: Named[];
  /** Those that it names or quotes, and is not bound to. */
  claimed: (Named & { why: string; isOutdated: boolean })[];
}

export interface SuiteProvisions {
  /** Only those with a provision. */
  tests: TestProvisions[];
  /** The first SHALL that has no check and is not waived. */
  firstOpen: Named | null;
}

/** What a suite's listed tests have to do with the provisions of a standard. */
export async function suiteProvisions(ref: SuiteRef & { standard: string }, actor: string): Promise<SuiteProvisions> {
  const project = await loadProject(await getProject(ref.projectId), actor);
  const standard = standardById(ref.standard, project.standards);
  const named = ({ instanceId, label }: Provision): Named => ({ instanceId, label });
  const boundTo = indexBy(
    normativeOf(standard),
    (provision) => new Set(suiteChecksOn(project, refTo(standard, provision), ref.suite).flatMap(testsIn)),
  );
  const listed = placeTests(ref.suite, (await lastResult(ref))?.tests ?? [], await readTestSources(project.folder));
  const tests = [...claimsOf(listed, standard)].flatMap(([{ id }, claims]) => {
    const bound = boundTo.get(id) ?? [];
    const claimed = claims
      .filter(({ provision }) => !bound.includes(provision))
      .map(({ provision, ...claim }) => ({ ...named(provision), ...claim }));
    return bound.length + claimed.length > 0 ? { id, bound: bound.map(named), claimed } : [];
  });
  const open = normativeOf(standard).find((provision) => {
    const [{ bindings }, at] = [project, refTo(standard, provision)];
    const isWaived = bindings.on(at, "declaration").some(({ entry }) => entry.applicability === "NOT_APPLICABLE");
    return provision.modality === "SHALL" && !isWaived && bindings.on(at, "check").length === 0;
  });
  return { tests, firstOpen: open ? named(open) : null };
}
