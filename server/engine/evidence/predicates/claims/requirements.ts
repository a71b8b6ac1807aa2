import type { Claim, Requirement } from "./claim";
import { readAlternatives, readInteger, readScalar } from "./stated-values";
import { UNIT_WORDS, unitNamed } from "./units";

export type Demand = Pick<Claim, "measure" | "requirement" | "unit">;

const ENTRIES = "entries|entry|elements?|items?";
const MEASURE = new RegExp(
  ` (${ENTRIES}|${UNIT_WORDS.join("|")})(?= or (?:less|fewer|more|greater)$|,? \\(?inclusive\\)?$|$)`,
);

const BOUNDS: [RegExp, "atMost" | "atLeast", bigint][] = [
  [
    /^(?:at most|(?:no|not) (?:more|greater|larger|higher) than|(?:less|smaller) than or equal to|equal to or less than|a maximum of|<=|≤) (.+)$/i,
    "atMost",
    0n,
  ],
  [/^(.+) or (?:less|fewer|lower|smaller|below)$/i, "atMost", 0n],
  [/^(?:(?:less|fewer|smaller|lower) than|below|<) (.+)$/i, "atMost", -1n],
  [
    /^(?:at least|(?:no|not) (?:less|fewer|smaller|lower) than|(?:greater|larger) than or equal to|equal to or greater than|a minimum of|>=|≥) (.+)$/i,
    "atLeast",
    0n,
  ],
  [/^(.+) or (?:more|greater|higher|larger|above)$/i, "atLeast", 0n],
  [/^(?:(?:more|greater|larger|higher) than|above|>) (.+)$/i, "atLeast", 1n],
];

function readRange(text: string): Requirement | null {
  const span = text.replace(/,? (?:inclusive|\(inclusive\))$/i, "");
  const between = /^between (.+) and (.+)$/i.exec(span);
  const [, low = "", high = ""] =
    between ?? /^(?:from|(?:in|within) the range(?: of| from)?) (.+?)(?: to | through |\.\.)(.+)$/i.exec(span) ?? [];
  const [min, max] = [readInteger(low), readInteger(high)];
  if (min === null || max === null || min > max) return null;
  return { kind: "range", min, max, ends: between && span === text ? "unstated" : "included" };
}

function readRequirement(text: string): Requirement | null {
  if (/^non-?zero$/i.test(text)) return { kind: "outside", values: [0n] };
  if (/^non-?negative$/i.test(text)) return { kind: "atLeast", limit: 0n };
  if (/^positive$/i.test(text)) return { kind: "atLeast", limit: 1n };
  if (/^negative$/i.test(text)) return { kind: "atMost", limit: -1n };

  for (const [pattern, kind, step] of BOUNDS) {
    const limit = readInteger(pattern.exec(text)?.[1] ?? "");
    if (limit !== null) return { kind, limit: limit + step };
  }
  const single = readScalar(text.replace(/^(?:exactly )?(?:equal to )?(?:the value )?/i, ""));
  if (single !== null) return { kind: "among", values: [single] };

  const listed = /^one of(?: the(?: following)? values| the following)?:? (.+)$/i.exec(text)?.[1];
  if (!listed && !/ or /i.test(text)) return readRange(text);
  const values = listed
    ? readAlternatives(listed, "(?:or|and)")
    : readAlternatives(text.replace(/^either /i, ""), "or");
  return values && { kind: "among", values };
}

function negate(requirement: Requirement): Requirement | null {
  switch (requirement.kind) {
    case "among":
      return { kind: "outside", values: requirement.values };
    case "outside":
      return { kind: "among", values: requirement.values };
    case "atMost":
      return { kind: "atLeast", limit: requirement.limit + 1n };
    case "atLeast":
      return { kind: "atMost", limit: requirement.limit - 1n };
    case "range":
      return null;
  }
}

/** Reads what follows the keyword: "be set to 3", "exceed 125 bytes", "contain exactly four entries". */
export function readDemand(phrase: string, negated: boolean): Demand | null {
  const [, verb = "", rest = ""] =
    /^(be set to|be|equal|exceed|(?:have|contain) (?:a|the) value(?: of)?|contain|have|hold|consist of) (.+)$/i.exec(
      phrase,
    ) ?? [];
  const noun = MEASURE.exec(rest)?.[1];
  const unit = noun ? unitNamed(noun) : null;
  const counted = noun !== undefined && unit === null;
  if (counted !== /^(contain|have|hold|consist of)$/i.test(verb)) return null;

  const quantity = rest.replace(MEASURE, "");
  const stated = readRequirement(/^exceed$/i.test(verb) ? `more than ${quantity}` : quantity);
  const requirement = stated && negated ? negate(stated) : stated;
  if (!requirement) return null;
  if (noun && "values" in requirement && requirement.values.some((value) => typeof value !== "bigint")) return null;
  return { measure: counted ? "count" : "value", requirement, unit };
}
