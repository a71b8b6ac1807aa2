import { inBatches } from "@/server/platform/finish-all";
import { listSome } from "@/server/platform/words";
import { definitionOf, failuresOfTests } from "./circumstances";
import { CounterexampleRunner } from "./counterexample";
import type { KnownFailures } from "./known-failures";
import { makeEdit } from "./make-edit";
import type { Challenge, TrialPlan } from "./plan";
import type { ControlResult, CounterexampleResult } from "./results";
import type { Setting } from "./setting";

/** The runs without an edit come first in a batch, and share one build. */
const AT_ONCE = 16;

type Found = Omit<CounterexampleResult, "provision" | "index" | "edit">;

async function whyNotTried({ checks }: Challenge, { normal }: Setting): Promise<string | null> {
  const passing = new Set(await normal.passing(checks));
  const failing = checks.filter((check) => !passing.has(check)).map(({ id }) => id);
  if (checks.length === 0) return "no check is bound to its provision";
  return failing.length > 0 ? `the check ${listSome(failing)} does not pass even without it` : null;
}

/** Gives each counterexample its outcome, by an earlier catch or by trying it. */
export async function runChallenges(
  { challenges }: TrialPlan,
  setting: Setting,
  { known: onSource, controls }: { known: KnownFailures; controls: readonly ControlResult[] },
  report: (result: CounterexampleResult) => Promise<void>,
): Promise<CounterexampleResult[]> {
  const ofTests = await failuresOfTests(setting);
  const runner = new CounterexampleRunner(setting);
  const controlled = new Set(controls.filter(({ outcome }) => outcome === "FAILED").map(({ checkId }) => checkId));

  const settle = async (challenge: Challenge): Promise<Found> => {
    const { edit, checks } = challenge;
    const made = await makeEdit(edit, setting);
    const fresh = { place: made.place, caughtBy: [], reused: false };
    if ("outcome" in made) return { ...fresh, ...made };
    const notTried = (cause: string): Found => ({ ...fresh, outcome: "NOT_TRIED", ending: `was not tried: ${cause}` });
    const cause = await whyNotTried(challenge, setting);
    if (cause) return notTried(cause);

    const willing = checks.filter(({ control }) => control !== false);
    const { file, find, replace } = edit;
    const subject = {
      file,
      find,
      replace,
      blob: made.blob,
      checks: willing.map((each) => [each.id, definitionOf(each)]),
    };
    // A catch on other source cannot do the control's job: this source may end its tests early.
    const elsewhere = ofTests.get(subject);
    const earlier =
      onSource.get(subject) ?? (elsewhere?.caughtBy.some(({ checkId }) => controlled.has(checkId)) && elsewhere);
    if (earlier) return { ...fresh, ...earlier, outcome: "CAUGHT", reused: true };
    if (challenge.isUnaffected && checks.some(({ id }) => controlled.has(id)))
      return { ...notTried("the change leaves its file and its tests alone"), unaffected: true };

    const trial = await runner.try(made.alterations, willing);
    if (trial.outcome === "CAUGHT") for (const each of [onSource, ofTests]) each.learn(subject, trial);
    const spared = checks.filter((check) => !willing.includes(check)).map(({ id }) => id);
    return trial.outcome === "SURVIVED" && spared.length > 0
      ? notTried(`${listSome(spared)} has its control off, and must not run broken code`)
      : { ...fresh, ...trial };
  };

  try {
    return await inBatches(challenges, AT_ONCE, async (challenge) => {
      const { provision, index, edit } = challenge;
      const result = { provision, index, edit, ...(await settle(challenge)) };
      await report(result);
      return result;
    });
  } finally {
    await Promise.all([onSource.save(), ofTests.save()]);
  }
}
