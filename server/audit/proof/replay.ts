import { isDeepStrictEqual } from "node:util";
import { countLostEvidence } from "@/server/engine/pass-or-fail";
import type { GateResult } from "@/server/engine/verdict/effects";
import type { Finding, Judgement, Regression, Verdict } from "@/server/engine/verdict/judgement";
import type { OtherTree } from "@/server/engine/verdict/position";
import { coursesIn, type Comparison } from "@/server/engine/verdict/regressions";
import { rulesOf, type Rules } from "@/server/engine/verdict/rules";
import type { FileChange } from "@/server/platform/git/file-change";
import { Bindings } from "@/server/projects/config/bindings";
import { refKey, type Excerpt } from "@/server/standards/provision-ref";
import type { AuditEvent, EventOf } from "../events";
import { EpochReplay } from "./replay-evidence";
import { PacketReplay } from "./replay-packet";

export function diffsNamedBy(event: AuditEvent): string[] {
  if (event.kind === "base.taken") return event.edits ? [event.edits.diffDigest] : [];
  return event.kind === "source.fixed" ? [event.diffDigest, event.stepDigest].filter((digest) => digest !== null) : [];
}

type EvidenceEvent = EventOf<
  | "predicate.evaluated"
  | "command.ran"
  | "check.ran"
  | "control.ran"
  | "counterexample.tried"
  | "implementation.assessed"
>;

/** A run that could not read its project has no others. */
const PRELIMINARIES: readonly AuditEvent["kind"][] = ["run.queued", "stage.started", "run.closed"];

/** Recomputes a run's decisions from its events, one at a time, by the rules that made them. */
export class Replay {
  /** Null until the trail has said which. */
  private rules: Rules | null = null;
  private readonly packet = new PacketReplay();
  private watched: Excerpt[] = [];
  /** What an agent had done to the checkout. */
  private edits: FileChange[] = [];
  private epoch: EpochReplay | null = null;
  private judgement: Judgement | null = null;
  private findings = new Map<string, Finding>();
  private others: OtherTree[] = [];
  private gate: { approvedBy: string | null } | undefined;
  /** What the last epoch's evidence shows, and those of it that no event has reported yet. */
  private shown: Regression[] = [];
  private unreported = new Map<string, Regression>();
  private repairs = 0;
  private concluded = false;
  /** Recomputed, and never read from the trail. Null for a run that reached none. */
  verdict: Verdict | null = null;
  /** Recomputed too. */
  gateResult: GateResult | null = null;

  get regressions(): number {
    return this.shown.length;
  }

  get lostEvidence(): number {
    return countLostEvidence(this.shown);
  }

  get fingerprint(): string | null {
    return this.epoch?.source.fingerprint ?? null;
  }

  /** Returns what is wrong with the event, if anything. */
  take(event: AuditEvent): string | null {
    if (this.concluded && event.kind !== "report.written" && event.kind !== "run.closed")
      return "it comes after the verdict";
    if (event.kind === "project.read") return this.chooseRules(event.rules);
    if (event.kind === "run.queued") this.gate = event.order.gate;
    const { rules } = this;
    if (!rules) return PRELIMINARIES.includes(event.kind) ? null : "it comes before the project was read";
    if (event.kind === "source.fixed") return this.openEpoch(event, rules);
    if ("epoch" in event && event.epoch !== this.epoch?.source.epoch)
      return `epoch ${event.epoch} is not the current one`;
    switch (event.kind) {
      case "watch.set":
        this.watched = event.provisions;
        return null;
      case "base.taken":
        this.edits = event.edits?.changes ?? [];
        return null;
      case "predicate.evaluated":
      case "command.ran":
      case "check.ran":
      case "control.ran":
      case "counterexample.tried":
      case "implementation.assessed":
        return this.takeEvidence(event);
      case "constraint.judged":
      case "conflict.found":
        return this.checkFinding(event.finding);
      case "tree.examined":
        if (this.others.some(({ tree }) => tree === event.tree))
          return `it examines the tree ${event.tree} a second time`;
        this.others.push(event);
        this.compareTrees(rules);
        return null;
      case "regression.found": {
        const key = refKey(event.regression);
        const isShown = this.unreported.get(key)?.status === event.regression.status;
        return isShown && this.unreported.delete(key) ? null : "the recorded evidence shows no such regression";
      }
      case "gate.decided":
        return this.concludeGate(event, rules);
      case "repair.ordered":
        return ++this.repairs > 1 ? "it is a second repair" : null;
      case "verdict.reached":
        return this.conclude(event);
      case "run.closed":
        if (event.state !== "FINISHED") return this.concluded ? "a run that did not finish has no verdict" : null;
        if (this.unreported.size > 0) return "a regression that the evidence shows was not reported";
        return (this.packet.set ?? this.gate) && !this.concluded
          ? "the run finished with a packet and no verdict"
          : null;
      default:
        return this.packet.take(event, rules);
    }
  }

  private chooseRules(version: number | undefined): string | null {
    if (this.rules) return "it reads the project a second time";
    this.rules = rulesOf(version);
    return this.rules ? null : `it was judged by version ${version} of the rules, which needs a newer Onus`;
  }

  private openEpoch(source: EventOf<"source.fixed">, rules: Rules): string | null {
    const due = (this.epoch?.source.epoch ?? -1) + 1;
    this.epoch = new EpochReplay(
      { ...source, changes: [...source.changes, ...this.edits] },
      this.packet.bindings,
      rules,
    );
    [this.judgement, this.others, this.shown] = [null, [], []];
    this.findings.clear();
    this.unreported.clear();
    return source.epoch === due ? null : `the next epoch is ${due}, not ${source.epoch}`;
  }

  private checkFinding({ constraintId, provision: { label }, status, strength }: Finding): string | null {
    const due = this.findings.get(constraintId);
    if (due?.status !== status)
      return `the recorded evidence makes ${label} ${due?.status ?? "no constraint"}, not ${status}`;
    return strength === undefined || strength === due.strength
      ? null
      : `the recorded evidence makes ${label} ${due.strength ?? "of no strength"}, not ${strength}`;
  }

  private takeEvidence(event: EvidenceEvent): string | null {
    const { epoch } = this;
    if (!epoch || epoch.evidence) return "it comes after its epoch was judged";
    if (event.kind === "command.ran") return epoch.addCommand(event.result);
    if (event.kind === "check.ran") return epoch.addCheck(event.result);
    if (event.kind === "control.ran") return epoch.addControl(event.result);
    if (event.kind === "counterexample.tried") return epoch.addCounterexample(event.result);
    if (event.kind === "predicate.evaluated") {
      epoch.predicates.push(event.result);
      return null;
    }
    const fault = epoch.close(event.implementation, this.packet.set?.constraints ?? [], this.watched);
    this.judgeEpoch(epoch);
    return fault;
  }

  private judgeEpoch({ evidence, rules }: EpochReplay): void {
    if (!evidence) return;
    this.judgement = this.packet.set && rules.judge(this.packet.set, evidence);
    this.findings = new Map(this.judgement?.findings.map((finding) => [finding.constraintId, finding]));
    this.compareTrees(rules);
  }

  private comparison(): Comparison | null {
    const { packet, watched, others, epoch } = this;
    return epoch?.evidence
      ? { set: packet.set, watched, bindings: new Bindings(packet.bindings, []), evidence: epoch.evidence, others }
      : null;
  }

  private compareTrees(rules: Rules): void {
    const comparison = this.gate ? null : this.comparison();
    this.shown = comparison ? rules.findSetbacks(comparison).regressions : [];
    this.unreported = new Map(this.shown.map((each) => [refKey(each), each]));
  }

  private concludeGate({ decision }: EventOf<"gate.decided">, rules: Rules): string | null {
    this.concluded = true;
    const comparison = this.comparison();
    if (!comparison || !this.gate) return "no gate was ordered, or no evidence was recorded for it";
    const courses = coursesIn(comparison);
    if (courses.some(({ before, judged }) => judged?.applicability === "APPLICABLE" && !before))
      return "the base was not examined";
    const due = rules.decideGate(courses, decision.today, this.gate.approvedBy);
    this.gateResult = due.result;
    if (due.result !== decision.result) return `the recorded evidence gives ${due.result}, not ${decision.result}`;
    const [recorded, recomputed] = [decision, due].map(({ changes, totals, approvedBy }) => [
      changes.map(({ provision, effect }) => `${refKey(provision)} ${effect}`),
      totals,
      approvedBy,
    ]);
    return isDeepStrictEqual(recorded, recomputed) ? null : "its changes or its totals are not those of the evidence";
  }

  private conclude({ verdict, tally, setId, parts }: EventOf<"verdict.reached">): string | null {
    this.concluded = true;
    if (this.gate) return "a gate reaches no verdict";
    if (!this.judgement) return "no evidence was recorded for it";
    this.verdict = this.judgement.verdict;
    if (verdict !== this.verdict) return `the recorded evidence gives ${this.verdict}, not ${verdict}`;
    return isDeepStrictEqual(
      [tally, setId, parts],
      [this.judgement.tally, this.packet.set?.setId, parts && this.judgement.parts],
    )
      ? null
      : "its totals or its set are not those of the evidence";
  }
}
