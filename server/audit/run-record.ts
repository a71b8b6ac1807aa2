import type { PostCheck } from "@/server/coding/passes/advice";
import type { CheckResult, Implementation, PredicateResult, ProjectCommand } from "@/server/engine/evidence/evidence";
import type { ControlResult, CounterexampleResult, TrialCounts } from "@/server/engine/evidence/trials/results";
import type { Addition, Citation, ConstraintSet, Context, Decision, ModelAnswer } from "@/server/engine/packet/packet";
import type { GateDecision } from "@/server/engine/verdict/effects";
import type { Finding, Regression } from "@/server/engine/verdict/judgement";
import type { OtherTree } from "@/server/engine/verdict/position";
import { dossiersOf, strengthOf, withoutTrials } from "@/server/engine/verdict/weigh";
import { groupBy } from "@/server/platform/collections";
import type { Binding, BindingProblem } from "@/server/projects/config/bindings";
import { refKey, type Excerpt } from "@/server/standards/provision-ref";
import type { Entry } from "./chain";
import { isStep, type AuditEvent, type EventOf, type Stage, type Step } from "./events";
import type { TestsRestored } from "./gate-events";

type Fields<K extends AuditEvent["kind"]> = Omit<EventOf<K>, "kind">;

/** One state of the source, and the evidence that was taken on it. */
export interface EpochRecord extends Fields<"source.fixed"> {
  /** Set where the evidence was taken on a tree with the old tests, manifests or rules. */
  restored: TestsRestored | null;
  predicates: PredicateResult[];
  commands: ProjectCommand[];
  checks: CheckResult[];
  /** Set once the checks have run, if any control or counterexample is to follow. */
  trials: TrialCounts | null;
  controls: ControlResult[];
  counterexamples: CounterexampleResult[];
  implementation: Implementation | null;
  findings: Finding[];
  others: OtherTree[];
  listed: Fields<"proposal.listed"> | null;
  regressions: Regression[];
  alreadyFailing: Regression[];
}

/** A demonstration, as of its last draft. */
export interface DemonstrationRecord extends Fields<"draft.saved"> {
  task: Fields<"task.started"> | null;
  /** Why it stopped early. */
  halt: string | null;
}

/** A run as far as it has come. Null stands for "not yet", or "not in this class of run". */
export interface RunRecord {
  stages: { stage: Stage; startedAt: string; endedAt: string | null }[];
  project: Fields<"project.read"> | null;
  bindings: Binding[];
  bindingProblems: BindingProblem[];
  classification: Fields<"request.classified"> | null;
  model: Fields<"model.chosen"> | null;
  /** What the model did, in order, across the passes. */
  steps: Step[];
  usage: Fields<"model.used">[];
  modelAnswer: ModelAnswer | null;
  turns: Fields<"turn.ended">[];
  demonstration: DemonstrationRecord | null;
  repair: Fields<"repair.ordered"> | null;
  postCheck: PostCheck | null;
  /** How the passing checks fare on the source as it was. */
  baseline: CheckResult[];
  prePass: EventOf<"prepass.finished">["prePass"] | null;
  citations: Citation[];
  additions: Addition[];
  context: Context[];
  decisions: Decision[];
  set: ConstraintSet | null;
  watched: Excerpt[];
  /** Set for a gate, and for `verify --base`. */
  base: Fields<"base.taken"> | null;
  /** Epoch 0 is the project before the change. The last one is judged. */
  epochs: EpochRecord[];
  verdict: Fields<"verdict.reached"> | null;
  gate: GateDecision | null;
  report: Fields<"report.written"> | null;
  closing: Fields<"run.closed"> | null;
}

/** A trail of the first rules has no strengths. Its checks had no control. */
function withStrengths(epoch: EpochRecord): EpochRecord {
  if (epoch.findings.every(({ strength }) => strength !== undefined)) return epoch;
  const dossierOf = dossiersOf(withoutTrials(epoch));
  const findings = epoch.findings.map((finding) => ({
    ...finding,
    strength: finding.status === "SATISFIED" ? strengthOf(dossierOf(finding.provision)) : null,
  }));
  return { ...epoch, findings };
}

/** An interrupted run is closed once Onus is back. Its work ended with its last sign of life. */
function endOfWork(entries: readonly Entry[]): string | null {
  const place = entries.findLastIndex(({ event }) => event.kind === "run.closed");
  const closing = entries[place];
  if (closing?.event.kind !== "run.closed") return null;
  const { state, lastSeenAt = "" } = closing.event;
  if (state !== "INTERRUPTED") return closing.at;
  const lastEventAt = entries[place - 1]?.at ?? closing.at;
  return lastSeenAt > lastEventAt ? lastSeenAt : lastEventAt;
}

/** Reads a run from its events, which are the only record of it. */
export function recordOf(entries: readonly Entry[]): RunRecord {
  const byKind = groupBy(entries, ({ event }) => event.kind);
  const all = <K extends AuditEvent["kind"]>(kind: K): EventOf<K>[] =>
    (byKind.get(kind) ?? []).map(({ event }) => event as EventOf<K>);
  const last = <K extends AuditEvent["kind"]>(kind: K): EventOf<K> | null => all(kind).at(-1) ?? null;
  const starts = byKind.get("stage.started") ?? [];

  const epochs = all("source.fixed").map((source): EpochRecord => {
    const here = <K extends Extract<AuditEvent, { epoch: number }>["kind"]>(kind: K): EventOf<K>[] =>
      all(kind).filter((event) => "epoch" in event && event.epoch === source.epoch);
    return withStrengths({
      ...source,
      restored: here("tests.restored").at(-1) ?? null,
      others: here("tree.examined"),
      listed: here("proposal.listed").at(-1) ?? null,
      alreadyFailing: here("failure.known").map(({ failure }) => failure),
      predicates: here("predicate.evaluated").map(({ result }) => result),
      commands: here("command.ran").map(({ result }) => result),
      checks: here("check.ran").map(({ result }) => result),
      trials: here("trials.planned").at(-1)?.counts ?? null,
      controls: here("control.ran").map(({ result }) => result),
      counterexamples: here("counterexample.tried").map(({ result }) => result),
      implementation: here("implementation.assessed").at(-1)?.implementation ?? null,
      findings: here("constraint.judged").map(({ finding }) => finding),
      regressions: here("regression.found").map(({ regression }) => regression),
    });
  });

  const draft = last("draft.saved");
  const settled = new Map(
    all("draft.saved").flatMap((each) => each.settled.map((one) => [refKey(one.provision), one])),
  );

  return {
    stages: starts.flatMap(({ event, at }, index) =>
      event.kind === "stage.started"
        ? [{ stage: event.stage, startedAt: at, endedAt: starts[index + 1]?.at ?? endOfWork(entries) }]
        : [],
    ),
    project: last("project.read"),
    bindings: all("binding.loaded").map(({ binding }) => binding),
    bindingProblems: all("binding.refused").map(({ problem }) => problem),
    classification: last("request.classified"),
    model: last("model.chosen"),
    steps: entries.map(({ event }) => event).filter(isStep),
    usage: all("model.used"),
    modelAnswer: last("prepass.answered")?.answer ?? null,
    turns: all("turn.ended"),
    demonstration: draft && {
      ...draft,
      settled: [...settled.values()],
      task: last("task.started"),
      halt: last("demonstration.halted")?.cause ?? null,
    },
    repair: last("repair.ordered"),
    postCheck: last("postcheck.finished")?.postCheck ?? null,
    baseline: all("baseline.ran").map(({ result }) => result),
    prePass: last("prepass.finished")?.prePass ?? null,
    citations: all("provision.cited").map(({ citation }) => citation),
    additions: all("provision.added").map(({ addition }) => addition),
    context: all("reference.noted").map(({ context }) => context),
    decisions: all("applicability.decided").map(({ decision }) => decision),
    set: last("packet.built")?.set ?? null,
    watched: last("watch.set")?.provisions ?? [],
    base: last("base.taken"),
    epochs,
    verdict: last("verdict.reached"),
    gate: last("gate.decided")?.decision ?? null,
    report: last("report.written"),
    closing: last("run.closed"),
  };
}
