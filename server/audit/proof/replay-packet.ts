import { isDeepStrictEqual } from "node:util";
import { setIdOf } from "@/server/engine/packet/constraint-set";
import {
  partsOf,
  type Addition,
  type Citation,
  type ConstraintSet,
  type Decision,
  type Gap,
} from "@/server/engine/packet/packet";
import type { Rules } from "@/server/engine/verdict/rules";
import { Bindings, type Binding } from "@/server/projects/config/bindings";
import { refKey } from "@/server/standards/provision-ref";
import type { AuditEvent } from "../events";

/** Follows the events that lead to a packet, and holds the packet to them. */
export class PacketReplay {
  readonly bindings: Binding[] = [];
  set: ConstraintSet | null = null;
  private resolved: Bindings | null = null;
  private gaps: Gap[] = [];
  private readonly covered = new Map<string, Citation | Addition>();
  private readonly decisions = new Map<string, Decision>();

  /** Returns what is wrong with the event, if anything. */
  take(event: AuditEvent, rules: Rules): string | null {
    switch (event.kind) {
      case "binding.loaded":
        this.bindings.push(event.binding);
        return this.resolved && "it binds something after applicability was decided";
      case "prepass.finished":
        this.gaps = event.prePass.gaps;
        return event.prePass.outcome !== "ANSWERED" && this.gaps.length === 0 ? "it has no answer and no gap" : null;
      case "provision.cited":
      case "provision.added": {
        const entry = event.kind === "provision.cited" ? event.citation : event.addition;
        this.covered.set(refKey(entry.provision), entry);
        return this.set && "it comes after the packet was built";
      }
      case "applicability.decided":
        return this.checkDecision(event.decision, rules);
      case "packet.built":
        return this.set ? "it is a second packet" : this.checkSet((this.set = event.set));
      default:
        return null;
    }
  }

  private checkDecision(decision: Decision, { decideApplicability }: Rules): string | null {
    const { provision, applicability } = decision;
    const entry = this.covered.get(refKey(provision));
    if (!entry) return `${provision.label} was neither cited nor added`;
    this.resolved ??= new Bindings(this.bindings, []);
    const due = decideApplicability(provision, this.resolved, "by" in entry ? entry : undefined).applicability;
    this.decisions.set(refKey(provision), decision);
    return due === applicability ? null : `the recorded bindings make ${provision.label} ${due}, not ${applicability}`;
  }

  private checkSet(set: ConstraintSet): string | null {
    const [{ setId, standard, constraints, coverage }, parts] = [set, partsOf(set)];
    const isDivided = parts.flatMap((part) => part.constraints).length === constraints.length;
    if (!isDivided || parts.every((part) => part.coverage.complete) !== coverage.complete)
      return "its parts are not the whole";
    const listed = new Map(constraints.map((constraint) => [refKey(constraint), constraint]));
    let active = 0;
    for (const [key, { provision, ambiguous }] of this.covered) {
      const applicability = this.decisions.get(key)?.applicability;
      if (applicability === "NOT_APPLICABLE") continue;
      const constraint = listed.get(key);
      if (!constraint) return `it leaves out ${provision.label}`;
      const recorded = [constraint.modality, constraint.text, constraint.ambiguous, constraint.applicability];
      if (!isDeepStrictEqual(recorded, [provision.modality, provision.text, ambiguous, applicability]))
        return `its ${provision.label} differs from what the events before it record`;
      const deviates = this.resolved?.on(provision, "deviation").length !== 0;
      if (deviates !== (constraint.deviation !== undefined))
        return `its ${provision.label} and the recorded deviations disagree`;
      active++;
    }
    if (active !== constraints.length) return "it holds a constraint that is not in the coverage set";
    const instanceIds = constraints.map(({ instanceId }) => instanceId);
    if (setId !== setIdOf(standard, instanceIds)) return "its set id is not that of its constraints";
    const dropped = this.gaps.some(({ reason }) => !coverage.gaps.some((gap) => gap.reason === reason));
    return dropped || coverage.complete !== (coverage.gaps.length === 0) ? "its coverage ignores a gap" : null;
  }
}
