import { isDeepStrictEqual } from "node:util";
import type {
  CheckResult,
  Evidence,
  Implementation,
  PredicateResult,
  ProjectCommand,
} from "@/server/engine/evidence/evidence";
import { editOf, type ControlResult, type CounterexampleResult } from "@/server/engine/evidence/trials/results";
import type { Rules } from "@/server/engine/verdict/rules";
import type { CommandResult } from "@/server/platform/processes/command-result";
import type { Binding, BindingOf } from "@/server/projects/config/bindings";
import { isDecisive } from "@/server/projects/config/config";
import { refKey, type ProvisionRef } from "@/server/standards/provision-ref";
import type { EventOf } from "../events";

function commandFault({ outcome, exitCode }: CommandResult): string | null {
  const fits = outcome === "ERROR" || (outcome === "PASSED") === (exitCode === 0);
  return fits ? null : `its command is ${outcome} with the exit code ${exitCode}`;
}

/** Gathers one epoch's recorded evidence, and holds each piece to what it rests on. Output is not kept. */
export class EpochReplay {
  readonly predicates: PredicateResult[] = [];
  private readonly checks = new Map<string, CheckResult>();
  private readonly commands: ProjectCommand[] = [];
  private readonly controls = new Map<string, ControlResult>();
  private readonly counterexamples = new Map<number, CounterexampleResult>();
  private readonly bound: Map<string, BindingOf<"check">>;
  private readonly stored: Map<number, BindingOf<"counterexample">>;
  /** Null until the epoch's evidence is whole. */
  evidence: Evidence | null = null;

  constructor(
    readonly source: EventOf<"source.fixed">,
    bindings: readonly Binding[],
    readonly rules: Rules,
  ) {
    this.bound = new Map(
      bindings.flatMap((binding) => (binding.kind === "check" ? [[binding.entry.id, binding]] : [])),
    );
    this.stored = new Map(
      bindings.flatMap((binding) => (binding.kind === "counterexample" ? [[binding.index, binding]] : [])),
    );
  }

  addCommand(result: ProjectCommand): string | null {
    this.commands.push({ ...result, output: "" });
    return commandFault(result);
  }

  addCheck(result: CheckResult): string | null {
    const { checkId, command, provisions, decisive, outcome, run } = result;
    const binding = this.bound.get(checkId);
    if (this.checks.has(checkId)) return `it is a second result of the check ${checkId}`;
    this.checks.set(checkId, { ...result, run: null });
    const due = binding && [binding.entry.command, binding.provisions, isDecisive(binding.entry)];
    if (!isDeepStrictEqual(due, [command, provisions, decisive]))
      return `the check ${checkId} is not the one that was bound`;
    if (outcome === "ERROR" || outcome === "NOT_RUN") return null;
    // Named cases decide in place of the exit code, but only of a command that ran to its end.
    const follows = run && (binding?.entry.junit ? run.outcome !== "ERROR" : run.outcome === outcome);
    return follows ? commandFault(run) : `the check ${checkId} is ${outcome}, and its command was not`;
  }

  addControl(result: ControlResult): string | null {
    const { checkId, outcome } = result;
    if (this.controls.has(checkId)) return `it is a second control of the check ${checkId}`;
    this.controls.set(checkId, result);
    if (this.checks.get(checkId)?.outcome !== "PASSED") return `it is a control of ${checkId}, which did not pass`;
    const isOff = this.bound.get(checkId)?.entry.control === false;
    return isOff === (outcome === "OFF")
      ? null
      : `the check ${checkId} was bound with its control ${isOff ? "off" : "on"}`;
  }

  addCounterexample(result: CounterexampleResult): string | null {
    const { index, provision, edit, outcome, caughtBy } = result;
    if (this.counterexamples.has(index)) return `it is a second result of counterexample ${index + 1}`;
    this.counterexamples.set(index, result);
    const isOn = (refs: readonly ProvisionRef[] = []): boolean => refs.some((ref) => refKey(ref) === refKey(provision));
    const { entry, provisions } = this.stored.get(index) ?? {};
    if (!entry || !isOn(provisions) || !isDeepStrictEqual(editOf(entry), editOf(edit)))
      return `counterexample ${index + 1} is not the one that was stored`;
    const catchers = caughtBy.map(({ checkId }) => this.checks.get(checkId));
    const follows = catchers.every((check) => check?.outcome === "PASSED" && isOn(check.provisions));
    return follows && (outcome === "CAUGHT") === catchers.length > 0
      ? null
      : `counterexample ${index + 1} is ${outcome}, and the checks that it names do not bear that out`;
  }

  close(
    implementation: Implementation,
    judged: readonly ProvisionRef[],
    watched: readonly ProvisionRef[],
  ): string | null {
    this.evidence = {
      predicates: this.predicates,
      checks: [...this.checks.values()],
      controls: [...this.controls.values()],
      counterexamples: [...this.counterexamples.values()],
      implementation,
    };
    const inPacket = new Set(judged.map(refKey));
    for (const [index, { provisions }] of this.stored)
      if (!this.counterexamples.has(index) && provisions.some((ref) => inPacket.has(refKey(ref))))
        return `counterexample ${index + 1} has no result`;
    const keys = new Set([...inPacket, ...watched.map(refKey)]);
    for (const [id, { provisions }] of this.bound)
      if (!this.checks.has(id) && provisions.some((ref) => keys.has(refKey(ref))))
        return `the bound check ${id} has no result`;
    const changedPaths = this.source.changes.map(({ path }) => path);
    const { status } = this.rules.assessImplementation({ changedPaths, escapingLinks: [], commands: this.commands });
    // A link out of the tree makes it unverified too, and leaves no event.
    const fits = implementation.status === status || (implementation.status === "UNVERIFIED" && status === "VERIFIED");
    return fits ? null : `the recorded commands make the implementation ${status}, not ${implementation.status}`;
  }
}
