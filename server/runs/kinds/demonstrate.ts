import { suiteCommandsFor } from "@/server/engine/evidence/junit/commands";
import { caught, InputError } from "@/server/platform/errors";
import { readConfigFile } from "@/server/projects/config/config-file";
import { refKey } from "@/server/standards/provision-ref";
import type { Conclusion } from "../close-run";
import { Allowance } from "../demonstrate/allowance";
import { attainmentOf } from "../demonstrate/feedback";
import { hintsFor } from "../demonstrate/hints";
import { batchesOf, openCases } from "../demonstrate/open-cases";
import { demonstrationReport } from "../demonstrate/report";
import { Halt, Turns } from "../demonstrate/turns";
import { workBatch } from "../demonstrate/work-batch";
import { Workbench } from "../demonstrate/workbench";
import type { PlanOf } from "../plan";
import { beginRun, type Job, type Run } from "../stages/begin";
import { concludeChange } from "../stages/conclude";
import { examine, type Examination } from "../stages/examine";
import { prepare, type Prepared } from "../stages/prepare";
import { openEpoch } from "../stages/source";
import { understandDemonstration } from "../understand";

type Plan = PlanOf<"demonstrate">;

async function setUp(run: Run, prepared: Prepared, { resumes }: Plan): Promise<Workbench> {
  const [{ copy, project }, [inquiry]] = [prepared, run.inquiries];
  if (!inquiry) throw new Error("A demonstration has no standard.");
  const bench = new Workbench(run, prepared, inquiry.standard, await readConfigFile(copy.root));
  const [offer] = project.config.suites ? [] : suiteCommandsFor(copy.root, (await copy.files()).files);
  if (offer) bench.suites = { tests: { command: offer.command, report: offer.report } };
  if (resumes) await bench.resume(resumes);
  bench.cases.push(...(await openCases(bench)));
  await bench.save();
  return bench;
}

/** Returns why it stopped early, if it did. */
async function work(bench: Workbench, plan: Plan, allowance: Allowance): Promise<string | null> {
  const turns = new Turns(bench, plan.coder, allowance);
  const inTurn = async (): Promise<null> => {
    const batches = batchesOf(bench.cases, plan.batch);
    const hintsOn = await hintsFor(bench);
    for (const batch of batches) await workBatch({ bench, turns, hintsOn }, batch);
    return null;
  };
  return inTurn().catch(caught(Halt, ({ message }) => message));
}

/** A later batch may have altered the tests of an earlier one, so the examination has the last word. */
async function settleBy({ others }: Examination, bench: Workbench): Promise<void> {
  const proposed = new Map(
    others.find(({ tree }) => tree === "PROPOSED")?.positions.map((each) => [refKey(each), each]),
  );
  for (const each of bench.cases) {
    const position = proposed.get(refKey(each.provision));
    if (!position || each.attainment === null || each.attainment === "UNBOUND") continue;
    each.attainment = attainmentOf(position, true);
    if (each.attainment === "SUSPECTED" || each.attainment === "WEAK")
      each.remark =
        position.failure?.message ??
        position.grounds.find((ground) => ground.includes("survived")) ??
        position.grounds[0] ??
        "";
  }
  await bench.save();
}

/** Has tests, bindings and counterexamples proposed, and then examines them as it would any change. */
export async function runDemonstration(job: Job, plan: Plan): Promise<Conclusion> {
  const allowance = new Allowance(plan);
  const run = await beginRun(job, (project) => understandDemonstration(plan, project));
  // The model has no pre-pass or post-check here.
  const unaided = { ...run, model: null };
  const prepared = await prepare(unaided);
  const [{ log }, { copy, first }] = [run, prepared];

  await log.stage("DEMONSTRATION");
  const bench = await setUp(run, prepared, plan);
  const halt = await work(bench, plan, allowance);
  const hasEntries = bench.cases.some((each) => each.checks.length + each.counterexamples.length > 0 || each.waiver);
  const tree = hasEntries ? await bench.tree() : bench.tests;
  if (halt && tree === first.fingerprint && bench.settled.length === 0 && !allowance.whySpent())
    throw new InputError(`The coder did nothing: ${halt}.`);
  if (halt) await log.record([{ kind: "demonstration.halted", cause: halt }]);

  await copy.resetTo(tree);
  const final = await examine(log, prepared, await openEpoch(log, copy, first, tree));
  await settleBy(final, bench);
  const conclusion = await concludeChange(unaided, prepared, { final, turns: [] });
  const account = {
    runId: log.runId,
    total: bench.cases.length,
    settled: bench.settled,
    hasProposal: final.changes.length > 0,
    halt,
  };
  const events = conclusion.events.map((event) =>
    event.kind === "report.written"
      ? { ...event, report: demonstrationReport({ ...account, notes: event.notes }) }
      : event,
  );
  return { ...conclusion, events };
}
