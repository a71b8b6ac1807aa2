import { z } from "zod";
import { trialsFor } from "@/server/engine/evidence/trials/plan";
import type { Edit } from "@/server/engine/evidence/trials/results";
import { isSameEdit } from "@/server/engine/verdict/weakenings";
import { InputError } from "@/server/platform/errors";
import { rulesOfTree } from "@/server/runs/gate/proposed-settings";
import { tryProvisions, type Tried } from "@/server/runs/try-provisions";
import { refKey } from "@/server/standards/provision-ref";
import { counterexamplesArgument, treeWithClaims, suiteArgument, testsArgument, type Claim } from "./claims";
import type { LongTools, Work } from "./long-tools";
import { provisionArgument, provisionNamed, standardArgument } from "./names";
import { outcomeOf, shortened } from "./outcomes";
import type { Session } from "./session";

const CHALLENGE = "Try a counterexample for each clause.";
const SUSPECT = 'If the test is wrong, mend it. If the source is, submit it with "decisive", as a suspected violation.';

const subject = { provision: provisionArgument, standard: standardArgument, suite: suiteArgument };

interface Attempt extends Pick<Claim, "tests" | "suite" | "counterexamples"> {
  provision: string;
  standard?: string;
}

/** With counterexamples, only those are tried. */
async function attempt(session: Session, given: Attempt, work: Work): Promise<Tried> {
  const { rules: start } = await session.footing();
  const [provision, { counterexamples }] = [provisionNamed(start, given), given];
  const key = refKey(provision);
  const { tests, suite } = given.tests ? given : (session.tried.get(key) ?? session.proposed.get(key) ?? given);
  const isGiven = ({ edit }: { edit: Edit }): boolean =>
    counterexamples?.some((each) => isSameEdit(each, edit)) ?? false;
  const found = await session.withSnapshot(work, async (snapshot) => {
    const claimed = await treeWithClaims(start, snapshot, [{ provision, tests, suite, counterexamples }]);
    session.tried.set(key, { provision, tests, suite });
    const rules = await rulesOfTree(start, snapshot.store, claimed);
    const all = trialsFor(rules.bindings, { whole: [provision] });
    const trials = counterexamples ? { checks: [], challenges: all.challenges.filter(isGiven) } : all;
    const bench = { snapshot, copy: await snapshot.openCopy(), tree: snapshot.fingerprint, rules, set: null };
    work.step = "Running the tests on the source, and then on broken source";
    return tryProvisions(bench, [provision], trials);
  });
  work.signal.throwIfAborted();
  const tried = found(provision);
  if (tried.buildFault) throw new InputError(`The checkout does not build. ${shortened(tried.buildFault)}`);
  return tried;
}

/** The checks that do not pass, with what they printed. */
function troublesIn({ checks }: Tried): object[] | undefined {
  const troubles = checks
    .filter(({ outcome }) => outcome !== "PASSED")
    .map(({ checkId, ending, message, run }) => ({
      check: checkId,
      ending,
      output: shortened(message ?? run?.output),
    }));
  return troubles.length > 0 ? troubles : undefined;
}

export function addTryingTools(long: LongTools, session: Session): void {
  long.add(
    {
      name: "try_binding",
      description:
        "See whether tests would demonstrate a provision: they must pass on the checkout, and fail on hollowed source. " +
        "That does not show that they test this provision; counterexamples do. Nothing is recorded.",
      schema: z.strictObject({ ...subject, tests: testsArgument.min(1) }),
    },
    async (input, work) => {
      const tried = await attempt(session, input, work);
      const [{ position }, notPassing] = [tried, troublesIn(tried)];
      if (!notPassing)
        return outcomeOf({
          ...position,
          nextStep: position.nextStep ?? { action: "ADD_COUNTEREXAMPLE", text: CHALLENGE },
        });
      const next = tried.checks.some(({ outcome }) => outcome === "FAILED") ? SUSPECT : undefined;
      return { label: position.label, status: position.status, notPassing, next };
    },
  );

  long.add(
    {
      name: "try_counterexample",
      description:
        "Break the source in private copies, one edit at a time, and see whether the provision's tests notice. " +
        "CAUGHT is the aim. SURVIVED means that the tests are too weak, or that the edit breaks nothing. Nothing is recorded.",
      schema: z.strictObject({
        ...subject,
        counterexamples: counterexamplesArgument.min(1),
        tests: testsArgument.optional().describe("Beside those that are bound. By default, those that you last tried"),
      }),
    },
    async (input, work) => {
      const tried = await attempt(session, input, work);
      const counterexamples = tried.counterexamples.map(
        ({ edit: { file, note }, outcome, ending, message, place }) => ({
          ...{ note, at: place ? `${file}:${place.line}` : file, outcome, ending, said: shortened(message) },
        }),
      );
      return { label: tried.position.label, counterexamples, notPassing: troublesIn(tried) };
    },
  );
}
