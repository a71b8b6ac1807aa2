import type { Task } from "@/server/audit/demonstration-events";
import { isSameEdit } from "@/server/engine/verdict/weakenings";
import { plural } from "@/server/platform/words";
import type { Tried } from "../try-provisions";
import type { Case } from "./draft";
import { attainmentOf, faultsForAuthor, faultsForChallenger, isUnusable } from "./feedback";
import { tryDraftOn } from "./try-cases";
import type { Turns } from "./turns";
import type { Workbench } from "./workbench";

export interface Crew {
  bench: Workbench;
  turns: Turns;
  /** What the author is first told of a provision. */
  hintsOn: (each: Case) => string[];
}

const hasFailed = ({ checks }: Tried): boolean => checks.some(({ outcome }) => outcome === "FAILED");

/** A new test that fails would, once accepted, show a violation. */
function makeDecisive(subject: Case): void {
  subject.checks = subject.checks.map((check) =>
    "tests" in check ? { ...check, decisive: true } : { ...check, evidence: { semantics: "PASS_AND_FAIL_DECISIVE" } },
  );
}

function dropUnusable(subject: Case, { counterexamples }: Tried): number {
  const unusable = counterexamples.filter(isUnusable);
  const kept = subject.counterexamples.filter((edit) => !unusable.some((each) => isSameEdit(each.edit, edit)));
  const dropped = subject.counterexamples.length - kept.length;
  subject.counterexamples = kept;
  return dropped;
}

function settle(subject: Case, tried: Tried): void {
  const dropped = dropUnusable(subject, tried);
  if (dropped > 0)
    subject.remark = `${plural(dropped, "counterexample")} could not be run, so a clause may be unchallenged`;
  const isSuspected = subject.checks.length > 0 && hasFailed(tried);
  if (isSuspected) makeDecisive(subject);
  // Those that were never run may not even build.
  if ((isSuspected && !subject.had.includes("MEND")) || tried.checks.length === 0) subject.counterexamples = [];
  subject.attainment = isSuspected ? "SUSPECTED" : attainmentOf(tried.position, tried.checks.length > 0);
}

/** The latest trial of each case of a batch. */
class Trials {
  private readonly latest = new Map<Case, Tried>();

  constructor(private readonly bench: Workbench) {}

  async run(cases: readonly Case[]): Promise<void> {
    if (cases.length === 0) return;
    const triedOf = await tryDraftOn(
      this.bench,
      "TRY",
      cases.map(({ provision }) => provision),
    );
    for (const each of cases) this.latest.set(each, triedOf(each.provision));
  }

  of(each: Case): Tried {
    const tried = this.latest.get(each);
    if (!tried) throw new Error(`${each.provision.label} was not tried.`);
    return tried;
  }

  /** Tests that do not build or load may take those of every other batch down with them. */
  haveNoResult(cases: readonly Case[]): boolean {
    const checks = cases.flatMap((each) => this.of(each).checks);
    return checks.length > 0 && checks.every(({ outcome }) => outcome === "ERROR" || outcome === "NOT_RUN");
  }
}

/** A test that fails is shown to a person as it is: to send it back would invite the author to bend it. */
function needsMending(tried: Tried): boolean {
  return tried.checks.length > 0 && tried.position.status === "NOT_DEMONSTRATED" && !hasFailed(tried);
}

async function mend({ bench, turns }: Crew, trials: Trials, cases: Case[]): Promise<void> {
  const [tests, before, didRun] = [bench.tests, structuredClone(cases), !trials.haveNoResult(cases)];
  const notesOn = (each: Case): string[] => [
    ...faultsForAuthor(trials.of(each)),
    ...(each.remark ? [`Note: ${each.remark}.`] : []),
  ];
  await turns.give("MEND", cases, notesOn);
  await trials.run(cases);
  if (!didRun || !trials.haveNoResult(cases)) return;
  bench.tests = tests;
  cases.forEach((each, index) => Object.assign(each, before[index], { had: each.had }));
  await trials.run(cases);
}

/** Takes a batch through its turns. A case that has had one, in an earlier run, does not get it again. */
export async function workBatch(crew: Crew, batch: Case[]): Promise<void> {
  const { bench, turns, hintsOn } = crew;
  const [before, trials] = [bench.tests, new Trials(bench)];
  const isBound = ({ provision, checks }: Case): boolean =>
    checks.length + bench.prepared.project.bindings.on(provision, "check").length > 0;
  const due = (task: Task, needs: (each: Case) => boolean = () => true): Case[] =>
    batch.filter((each) => !each.had.includes(task) && needs(each));

  await turns.give("BIND", due("BIND"), hintsOn);
  await turns.give("CHALLENGE", due("CHALLENGE", isBound), () => []);
  await trials.run(batch);

  // The challenger's faults come first, so that the author's one try is at all that survives.
  const rechallenged = due("RECHALLENGE", (each) => dropUnusable(each, trials.of(each)) > 0);
  await turns.give("RECHALLENGE", rechallenged, (each) => faultsForChallenger(trials.of(each)));
  await trials.run(rechallenged);
  await mend(
    crew,
    trials,
    due("MEND", (each) => needsMending(trials.of(each))),
  );

  for (const each of batch) settle(each, trials.of(each));
  if (bench.tests !== before && trials.haveNoResult(batch)) {
    bench.tests = before;
    for (const each of batch.filter(({ checks }) => checks.length > 0)) {
      const remark = `its tests were withdrawn, since the check ${trials.of(each).checks[0]?.ending}`;
      Object.assign(each, { checks: [], counterexamples: [], attainment: "UNBOUND", remark });
    }
  }
  await bench.save();
}
