import type { ReactNode } from "react";
import { CounterexampleItem } from "@/components/counterexample/counterexample-item";
import { Prose } from "@/components/ui/prose";
import { TextBlock } from "@/components/ui/text-block";
import { CHECK_OUTCOMES, RUN_STATES, STATUSES, type Term } from "@/components/ui/vocabulary";
import type { EpochRecord } from "@/server/audit/run-record";
import type { CheckResult } from "@/server/engine/evidence/evidence";
import type { PredicateFinding } from "@/server/engine/evidence/predicates/finding";
import { checkVote, dossiersOf, establishes, type ControlledCheck, type Dossier } from "@/server/engine/verdict/weigh";
import { spelledOut } from "@/server/platform/words";
import type { RunDetail } from "@/server/runs/read-runs";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import { isLive } from "../stages";
import { CommandOutput } from "./command-output";
import { EvidenceItem } from "./evidence-item";

function predicateSentence(finding: PredicateFinding): string {
  if (finding.outcome === "DECLINED") return `The source alone cannot decide this: ${finding.reason}.`;
  const link = finding.outcome === "SATISFIED" ? "and" : "but";
  return `The provision states ${finding.stated}, ${link} the source gives ${finding.found}.`;
}

function PredicateItem({ finding }: { finding: PredicateFinding }): ReactNode {
  const term = finding.outcome === "DECLINED" ? CHECK_OUTCOMES.NOT_RUN : STATUSES[finding.outcome];
  return (
    <EvidenceItem term={term} sentence={predicateSentence(finding)}>
      {finding.lines.map(({ file, line, code }, index) => (
        <div
          key={index}
          className="flex flex-wrap justify-between gap-x-4 rounded-md border bg-canvas px-2.5 py-1.5 text-xs wrap-anywhere"
        >
          <code className="whitespace-pre-wrap">{spelledOut(code)}</code>
          <code className="text-muted">
            {file}:{line}
          </code>
        </div>
      ))}
    </EvidenceItem>
  );
}

function comparison(before: CheckResult | undefined): string {
  if (!before || before.disqualified) return "";
  if (before.outcome === "FAILED") return " It failed before the change, which is the strongest evidence there is.";
  return before.outcome === "PASSED" ? " It passed before the change too." : "";
}

interface CheckItemProps {
  check: ControlledCheck;
  dossier: Dossier;
  /** Its control may be yet to come. */
  isPending: boolean;
  before?: CheckResult;
}

/** What a pass is worth, and why. Only one that counts is green. */
function worthOfPass({ check, dossier, isPending }: CheckItemProps): [Term, string] {
  const { control } = check;
  const counts = establishes(check, dossier);
  if (counts && dossier.counterexamples.some(({ outcome }) => outcome === "SURVIVED"))
    return [STATUSES.NOT_DEMONSTRATED, "It also passes on a counterexample, so it does not establish this provision."];
  if (control?.outcome === "FAILED") return [CHECK_OUTCOMES.PASSED, `Control: it ${control.ending}, as it should.`];
  if (control?.outcome === "OFF") return [CHECK_OUTCOMES.PASSED, "Its control is off, so its pass is taken on trust."];
  if (counts) return [CHECK_OUTCOMES.PASSED, "It caught a counterexample, which does the control's job."];
  if (control) return [STATUSES.NOT_DEMONSTRATED, `It ${control.ending}.`];
  if (isPending) return [RUN_STATES.QUEUED, "It has had no control yet."];
  // It is only watched, or the run was stopped, or is older than controls.
  return [{ ...CHECK_OUTCOMES.PASSED, tone: "neutral" }, "It had no control in this run."];
}

function CheckItem(props: CheckItemProps): ReactNode {
  const { check, before } = props;
  const { checkId, ending, outcome, disqualified, decisive, message, run } = check;
  const moot = outcome === "FAILED" && !decisive && !disqualified ? " Its failure is not decisive." : "";
  const vote = checkVote(check);
  // A result that counts for nothing must not look like a pass or a failure.
  const [term, control] =
    vote === "SATISFIED" ? worthOfPass(props) : [vote ? CHECK_OUTCOMES.FAILED : STATUSES.NOT_DEMONSTRATED, null];
  return (
    <EvidenceItem term={term} sentence={`The check \`${checkId}\` ${ending}.${moot}${comparison(before)}`}>
      {control && (
        <p className="wrap-anywhere text-muted">
          <Prose>{control}</Prose>
        </p>
      )}
      {message && (
        <TextBlock label={`Failure of ${checkId}`} className="max-h-64 rounded-md border bg-canvas">
          {message}
        </TextBlock>
      )}
      {run && <CommandOutput result={run} open={outcome !== "PASSED" && !message} />}
    </EvidenceItem>
  );
}

/** Every row of a screen asks, and a run may have thousands of checks. */
const dossiers = new WeakMap<EpochRecord, ReturnType<typeof dossiersOf>>();

function dossierIn(epoch: EpochRecord | undefined, provision: ProvisionRef): Dossier {
  if (!epoch) return { predicates: [], checks: [], counterexamples: [] };
  const dossierOf = dossiers.get(epoch) ?? dossiersOf(epoch);
  dossiers.set(epoch, dossierOf);
  return dossierOf(provision);
}

const isCaught = ({ outcome }: Dossier["counterexamples"][number]): boolean => outcome === "CAUGHT";

/** The source lines, check results and counterexamples of one provision, from the final epoch. */
export function ProvisionEvidence({ run, provision }: { run: RunDetail; provision: ProvisionRef }): ReactNode {
  const dossier = dossierIn(run.record.epochs.at(-1), provision);
  const { predicates, checks, counterexamples } = dossier;
  // Beside a check, it is no news that no predicate fits the provision's words.
  const readings = predicates.filter(({ predicate }) => predicate !== null || checks.length === 0);
  if (readings.length + checks.length + counterexamples.length === 0) {
    return <p className="text-muted">{isLive(run) ? "Waiting for evidence." : "No evidence was gathered."}</p>;
  }
  return (
    <div className="flex flex-col gap-3">
      {readings.map((finding, index) => (
        <PredicateItem key={index} finding={finding} />
      ))}
      {checks.map((check, index) => (
        <CheckItem
          key={index}
          check={check}
          dossier={dossier}
          isPending={isLive(run)}
          before={run.record.baseline.find(({ checkId }) => checkId === check.checkId)}
        />
      ))}
      {counterexamples
        .toSorted((a, b) => Number(isCaught(a)) - Number(isCaught(b)))
        .map((result) => (
          <CounterexampleItem key={result.index} edit={result.edit} result={result} />
        ))}
    </div>
  );
}
