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
  if (isSuspected || tried.checks.length === 0) subject.counterexamples = [];
  subject.attainment = isSuspected ? "SUSPECTED" : attainmentOf(tried.position, tried.checks.length > 0);
}

/** Takes a batch through its turns. A case that has had one, in an earlier run, does not get it again. */
export async function workBatch({ bench, turns, hintsOn }: Crew, batch: Case[]): Promise<void> {
  const { prepared } = bench;
  const before = bench.tests;
  const isBound = ({ provision, checks }: Case): boolean =>
    checks.length + prepared.project.bindings.on(provision, "check").length > 0;
  const due = (task: Task, needs: (each: Case) => boolean = () => true): Case[] =>
    batch.filter((each) => !each.had.includes(task) && needs(each));
  const provisions = batch.map(({ provision }) => provision);
  const tryAll = async (): Promise<(each: Case) => Tried> => {
    const triedOf = await tryDraftOn(bench, "TRY", provisions);
    return ({ provision }) => triedOf(provision);
  };

  await turns.give("BIND", due("BIND"), hintsOn);
  await turns.give("CHALLENGE", due("CHALLENGE", isBound), () => []);
  let tried = await tryAll();

  // The challenger's faults come first, so that the author's one try is at all that survives.
  const rechallenged = due("RECHALLENGE", (each) => dropUnusable(each, tried(each)) > 0);
  await turns.give("RECHALLENGE", rechallenged, (each) => faultsForChallenger(tried(each)));
  if (rechallenged.length > 0) tried = await tryAll();

  // A test that fails is shown to a person as it is: to send it back would invite the author to bend it.
  const needsMending = (each: Case): boolean =>
    isBound(each) && tried(each).position.status === "NOT_DEMONSTRATED" && !hasFailed(tried(each));
  const mended = due("MEND", needsMending);
  await turns.give("MEND", mended, (each) => [
    ...faultsForAuthor(tried(each)),
    ...(each.remark ? [`Note: ${each.remark}.`] : []),
  ]);
  if (mended.length > 0) tried = await tryAll();

  for (const each of batch) settle(each, tried(each));
  // Tests that do not build or load would take those of every other batch down with them.
  const results = batch.flatMap((each) => tried(each).checks);
  if (
    results.length > 0 &&
    bench.tests !== before &&
    results.every(({ outcome }) => outcome === "ERROR" || outcome === "NOT_RUN")
  ) {
    bench.tests = before;
    for (const each of batch.filter(({ checks }) => checks.length > 0)) {
      const remark = `its tests were withdrawn, since the check ${tried(each).checks[0]?.ending}`;
      Object.assign(each, { checks: [], counterexamples: [], attainment: "UNBOUND", remark });
    }
  }
  await bench.save();
}
