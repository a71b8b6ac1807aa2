import {
  IMPLEMENTATIONS,
  NOTHING_PROPOSED,
  PROPOSAL,
  REQUEST_CLASSES,
  RUN_STATES,
  VERDICTS,
  type Term,
} from "@/components/ui/vocabulary";
import { partsOf } from "@/server/engine/packet/packet";
import { plural } from "@/server/platform/words";
import { isUnfinished } from "@/server/runs/demonstrate/unfinished";
import type { RunDetail } from "@/server/runs/read-runs";
import { gateHeadlineOf } from "../gate/gate-headline";
import { STAGES } from "../stages";
import { setbackTerms } from "./setbacks";

export interface Headline {
  term: Term;
  /** What the word covers, or why there is no verdict. */
  scope: string;
}

function finishedHeadline({
  verdict,
  plan,
  record: { gate, set, classification, epochs, report, modelAnswer, demonstration },
}: RunDetail): Headline {
  if (gate && plan.kind === "gate") return gateHeadlineOf(gate, plan.base);
  if (demonstration && report) {
    if (epochs.at(-1)?.changes.length)
      return {
        term: PROPOSAL,
        scope: "The run worked on a private copy. Its work counts once a person accepts it.",
      };
    const scope =
      demonstration.total === 0 ? "Every requirement here is challenged, or otherwise decided." : "No test was bound.";
    return { term: NOTHING_PROPOSED, scope };
  }
  if (verdict && set) {
    const parts = partsOf(set).map(
      ({ constraints, standard }) =>
        `${plural(constraints.length, "constraint")} of ${standard.id} ${standard.revision}`,
    );
    const where = parts.length > 1 ? "those standards. The worst verdict leads" : "that standard";
    return {
      term: VERDICTS[verdict],
      scope: `Judged against ${parts.join(" and ")}, and against nothing else in ${where}.`,
    };
  }
  if (!classification || !report) {
    return {
      term: { ...RUN_STATES.FAILED, word: "No verdict" },
      scope: "The audit trail breaks off before the run's conclusion.",
    };
  }
  if (classification.class === "NORMATIVE") {
    const standIn = modelAnswer
      ? "The model gave no answer that can be shown."
      : "The answer is in the standard's own words.";
    const answer = report.answer ? "The model answered, and cited the standard." : standIn;
    return { term: REQUEST_CLASSES.NORMATIVE, scope: `${answer} No source was judged.` };
  }
  if (classification.class === "GENERAL") {
    return {
      term: {
        ...REQUEST_CLASSES.GENERAL,
        word: `${report.answer ? "Answered" : "Not answered"}, compliance not judged`,
      },
      scope: `Nothing was changed, and there is no verdict, because the request ${classification.reason}.`,
    };
  }
  const term = IMPLEMENTATIONS[epochs.at(-1)?.implementation?.status ?? "NO_CHANGE"];
  return {
    // Neutral, so that passing tests are not read as compliance.
    term: { ...term, tone: term.tone === "good" ? "neutral" : term.tone, word: `${term.word}, compliance not judged` },
    scope: `There is no verdict, because the request ${classification.reason}.`,
  };
}

/** A regression keeps a run from passing, whatever it is called within its packet. */
function withRegressions({ term, scope }: Headline, run: RunDetail): Headline {
  const setbacks = setbackTerms(run);
  const [worst] = setbacks;
  if (!worst || term.tone === "bad") return { term, scope };
  return { term: { ...worst, word: `${term.word}, with ${setbacks.map(({ word }) => word).join(" and ")}` }, scope };
}

export function headlineOf(run: RunDetail): Headline {
  const { stages, closing, turns } = run.record;
  const term = RUN_STATES[run.state];
  switch (run.state) {
    case "FINISHED":
      return withRegressions(finishedHeadline(run), run);
    case "QUEUED":
      return { term, scope: "Waiting for its turn. It starts by itself." };
    case "RUNNING":
      return { term, scope: STAGES[stages.at(-1)?.stage ?? "PREPASS"].doing };
    case "CANCELLED":
      return {
        term,
        scope: isUnfinished(run)
          ? "The work so far is saved, and can be resumed."
          : "The run was stopped before a verdict. Nothing was applied.",
      };
    case "FAILED":
    case "INTERRUPTED":
      return {
        term: closing?.badInput && turns.length === 0 ? { ...term, word: "Refused" } : term,
        scope: closing?.error ?? "No cause was recorded.",
      };
  }
}
