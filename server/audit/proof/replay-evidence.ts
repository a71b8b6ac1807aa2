import { isDeepStrictEqual } from "node:util";
import type {
  CheckResult,
  Evidence,
  Implementation,
  PredicateResult,
  ProjectCommand,
} from "@/server/engine/evidence/evidence";
import type { Rules } from "@/server/engine/verdict/rules";
import type { CommandResult } from "@/server/platform/processes/command-result";
import type { Binding } from "@/server/projects/config/bindings";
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
  private readonly bound: Map<string, Extract<Binding, { kind: "check" }>>;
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

  close(implementation: Implementation, examined: readonly ProvisionRef[]): string | null {
    this.evidence = { predicates: this.predicates, checks: [...this.checks.values()], implementation };
    const keys = new Set(examined.map(refKey));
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
