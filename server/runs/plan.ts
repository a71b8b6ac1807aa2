import type { DemonstrationOrder } from "@/server/audit/demonstration-events";
import type { Order, Stage } from "@/server/audit/events";
import type { BaseRef } from "@/server/audit/gate-events";
import type { ReviewOrder } from "@/server/boards/events";
import { takesBrief, type BriefedCoder, type CoderChoice } from "@/server/coding/coder";
import type { RequestClass } from "@/server/engine/packet/packet";

export interface Verification {
  /** Null for every bound standard. */
  standardId: string | null;
  /** Null for all that the project declares or binds. */
  section: string | null;
}

type Kind =
  /** A request for a change, in a standard's terms or not. */
  | { kind: "change"; coder: CoderChoice }
  /** A question about a standard. */
  | { kind: "question" }
  /** Any other request, which a coder answers from the source. */
  | { kind: "general"; coder: CoderChoice }
  /** With a base, it goes by that commit's rules and tests. With `at`, it judges that commit and not the checkout. */
  | ({ kind: "verify"; base?: BaseRef; at?: BaseRef } & Verification)
  /** Whether the checkout is worse than the base. */
  | { kind: "gate"; base: BaseRef; approvedBy: string | null }
  /** Tests, bindings and counterexamples are proposed for what is undecided. */
  | ({ kind: "demonstrate"; coder: BriefedCoder } & DemonstrationOrder)
  /** A board's review step. */
  | { kind: "review"; standardId: string | null; coder: CoderChoice; review: ReviewOrder };

/** What kind of run an order asks for. `stages` are those that it enters whatever it finds. */
export type Plan = Kind & { stages: Stage[] };
export type PlanOf<K extends Plan["kind"]> = Extract<Plan, { kind: K }>;

function kindOf({ coder, verify, base, at, gate, review, demonstrate }: Order, requestClass: RequestClass): Kind {
  if (demonstrate && takesBrief(coder)) return { kind: "demonstrate", coder, ...demonstrate };
  if (verify && review) return { kind: "review", standardId: verify.standardId, coder, review };
  if (gate && base) return { kind: "gate", base, ...gate };
  if (verify) return { kind: "verify", ...verify, base, at };
  if (requestClass === "NORMATIVE") return { kind: "question" };
  return { kind: requestClass === "GENERAL" ? "general" : "change", coder };
}

function stagesOf({ coder, model, demonstrate }: Order, requestClass: RequestClass): Stage[] {
  if (demonstrate) return ["PREPASS", "PACKET", "COPY", "DEMONSTRATION", "EVIDENCE", "VERDICT"];
  if (requestClass === "NORMATIVE") return ["PREPASS"];
  if (requestClass === "GENERAL") return ["PREPASS", "COPY", "READING"];
  const hasPacket = requestClass === "MIXED";
  const entered: [Stage, boolean | undefined][] = [
    ["PREPASS", true],
    ["PACKET", hasPacket],
    ["COPY", true],
    ["CHANGE", coder.kind !== "none"],
    ["EVIDENCE", true],
    ["POSTCHECK", hasPacket && model],
    ["VERDICT", true],
  ];
  return entered.flatMap(([stage, isEntered]) => (isEntered ? stage : []));
}

/** The one reading of a stored order. Until a request is classified, it is taken for the usual kind. */
export function planOf(order: Order, requestClass: RequestClass = "MIXED"): Plan {
  return { ...kindOf(order, requestClass), stages: stagesOf(order, requestClass) };
}

/** Whether a person typed its request, and so can edit it. */
export function isRequest(plan: Plan): plan is PlanOf<"change" | "question" | "general"> {
  return plan.kind === "change" || plan.kind === "question" || plan.kind === "general";
}
