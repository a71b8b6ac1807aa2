import { suiteCommandsFor, type SuiteCommand } from "@/server/engine/evidence/junit/commands";
import { groupBy, uniqueBy } from "@/server/platform/collections";
import { InputError } from "@/server/platform/errors";
import { isOpen } from "@/server/platform/jobs/job";
import type { Provision } from "@/server/standards/document";
import { refTo } from "@/server/standards/provision-ref";
import { sourceFiles } from "@/server/workspace/list-source";
import { pickedCheck } from "../bind-tests";
import { isDecisive } from "../config/config";
import { loadProject } from "../load-project";
import { getProject } from "../projects";
import { suggestByAnnotation } from "./by-annotation";
import { suggestByLabel } from "./by-label";
import { suggestByWording } from "./by-wording";
import type { ListedTest } from "./listed-tests";
import { lastResult, type SuiteRef, type SuiteResult } from "./results";
import { latestListingJob } from "./run-suite";
import type { Suggestion } from "./suggestion";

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
  last: Omit<SuiteResult, "annotations"> | null;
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

export interface ProvisionTests extends Pick<Provision, "instanceId" | "label" | "modality" | "text"> {
  heading: string;
  tests: ListedTest["id"][];
  decisive: boolean;
  /** The ids of its other checks. */
  otherChecks: string[];
  /** It is declared not applicable, so a test would not be judged. */
  waived: boolean;
  /** Of tests that are not bound to it, the surest first. */
  suggestions: Suggestion[];
}

export interface ProvisionList {
  /** Of the `onus.json` that this shows. */
  version: string;
  provisions: ProvisionTests[];
}

/** Each normative provision of a standard, with the tests that a suite has for it and might have. */
export async function provisionTests(ref: SuiteRef & { standard: string }, actor: string): Promise<ProvisionList> {
  const { standards, bindings, version } = await loadProject(await getProject(ref.projectId), actor);
  const standard = standards.find(({ id }) => id === ref.standard);
  if (!standard) throw new InputError(`The project binds no standard ${ref.standard}.`, "NOT_FOUND");
  const { tests = [], annotations = [] } = (await lastResult(ref)) ?? {};
  const stated = [...suggestByAnnotation(tests, standard, annotations), ...suggestByLabel(tests, standard)];
  // A test that says what it is about needs no guess.
  const spokenFor = new Set(stated.map(({ test }) => test));
  const guessed = suggestByWording(
    tests.filter(({ id }) => !spokenFor.has(id)),
    standard,
  );
  const suggested = groupBy([...stated, ...guessed], ({ instanceId }) => instanceId);

  const normative = standard.document.provisions.filter(({ modality }) => modality !== null);
  const provisions = normative.map(({ instanceId, label, modality, text, section }) => {
    const provision = refTo(standard, { instanceId, label });
    const picked = pickedCheck(bindings, provision, ref.suite);
    const checks = bindings.on(provision, "check");
    const bound = new Set(checks.flatMap(({ entry }) => entry.junit?.tests ?? []));
    return {
      ...{ instanceId, label, modality, text },
      heading: `${section} ${standard.section(section)?.title ?? ""}`.trim(),
      tests: picked?.entry.junit?.tests ?? [],
      decisive: picked !== undefined && isDecisive(picked.entry),
      otherChecks: checks.filter((check) => check !== picked).map(({ entry }) => entry.id),
      waived: bindings.on(provision, "declaration").some(({ entry }) => entry.applicability === "NOT_APPLICABLE"),
      suggestions: uniqueBy(suggested.get(instanceId) ?? [], ({ test }) => test).filter(({ test }) => !bound.has(test)),
    };
  });
  return { version, provisions };
}
