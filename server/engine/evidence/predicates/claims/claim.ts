import type { PredicateKind } from "../finding";

export type Scalar = bigint | string | boolean;

export type Requirement =
  | { kind: "among"; values: Scalar[] }
  | { kind: "outside"; values: Scalar[] }
  | { kind: "atMost"; limit: bigint }
  | { kind: "atLeast"; limit: bigint }
  /** A bare "between" does not say whether its ends belong to it. */
  | { kind: "range"; min: bigint; max: bigint; ends: "included" | "unstated" };

export interface Condition {
  /** The names that the flag may have in source, each as lower-case words. */
  names: string[][];
  set: boolean;
}

/** The whole of what one provision says, when it is about a single value. */
export interface Claim {
  /** Lower-case words. */
  subject: string[];
  /** "The length of the payload" is a description: only a bound symbol says what it names. */
  described: boolean;
  measure: "value" | "count";
  requirement: Requirement;
  unit: string | null;
  condition: Condition | null;
}

export function predicateOf({ requirement, measure, condition }: Claim): PredicateKind {
  switch (requirement.kind) {
    case "among":
      if (requirement.values.length > 1) return "ONE_OF";
      if (measure === "count") return "EXACT_COUNT";
      return condition ? "CONDITIONAL_VALUE" : "VALUE_EQUALS";
    case "outside":
      return "NOT_EQUALS";
    case "atMost":
      return "AT_MOST";
    case "atLeast":
      return "AT_LEAST";
    case "range":
      return "RANGE";
  }
}

export function showScalar(value: Scalar): string {
  return typeof value === "string" ? `"${value}"` : String(value);
}

export function showRequirement(requirement: Requirement): string {
  switch (requirement.kind) {
    case "among":
      return (requirement.values.length > 1 ? "one of " : "") + requirement.values.map(showScalar).join(", ");
    case "outside":
      return (requirement.values.length > 1 ? "none of " : "not ") + requirement.values.map(showScalar).join(", ");
    case "atMost":
      return `at most ${requirement.limit}`;
    case "atLeast":
      return `at least ${requirement.limit}`;
    case "range":
      return `from ${requirement.min} to ${requirement.max}`;
  }
}

/** Null when the wording does not settle it: another type, another letter case, or an unstated end. */
export function meets(value: Scalar, requirement: Requirement): boolean | null {
  if (requirement.kind === "among" || requirement.kind === "outside") {
    const { values } = requirement;
    if (values.some((stated) => typeof stated !== typeof value)) return null;
    const listed = values.includes(value);
    if (!listed && values.some((stated) => String(stated).toLowerCase() === String(value).toLowerCase())) return null;
    return listed === (requirement.kind === "among");
  }
  if (typeof value !== "bigint") return null;
  if (requirement.kind === "atMost") return value <= requirement.limit;
  if (requirement.kind === "atLeast") return value >= requirement.limit;
  if (requirement.ends === "unstated" && (value === requirement.min || value === requirement.max)) return null;
  return value >= requirement.min && value <= requirement.max;
}
