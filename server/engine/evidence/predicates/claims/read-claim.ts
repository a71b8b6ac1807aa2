import type { Claim } from "./claim";
import { readCondition, readSubject } from "./phrases";
import { readDemand } from "./requirements";

const LONGEST_STATEMENT = 400;
const KEYWORD = /^(.+?) (?:shall|must|should|may(?= not| never| only))( not| never| always|(?<=may) only)? (.+)$/i;
const ACTOR = /^(?:(?:an?|the) )?(?:implementation|sender|encoder|endpoint|client|server|transmitter|writer)s?$/i;

function readMainClause(clause: string): Omit<Claim, "condition"> | null {
  const [, lead = "", adverb = "", predicate = ""] = KEYWORD.exec(clause) ?? [];
  const negated = /not|never/i.test(adverb);

  const [, object, value] = /^set (.+?) to (.+)$/i.exec(predicate) ?? [];
  const list = /^the number of (?:entries|elements|items) in (.+)$/i.exec(lead)?.[1];
  const active = object !== undefined && ACTOR.test(lead);
  const subject = readSubject(active ? object : (list ?? lead));
  const demand = readDemand(active ? `be ${value}` : predicate, negated);
  if (!subject || !demand) return null;
  if (!list) return { ...subject, ...demand };
  return demand.measure === "value" && demand.unit === null ? { ...subject, ...demand, measure: "count" } : null;
}

/** Null unless every word of the statement is accounted for. */
export function readClaim(statement: string): Claim | null {
  if (statement.length > LONGEST_STATEMENT) return null;
  const text = statement.replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replace(/\s+/g, " ").trim().replace(/\.$/, "");

  const parts =
    /^(?<condition>(?:when|whenever|if|unless) [^,]+), (?:then )?(?<main>.+)$/i.exec(text)?.groups ??
    /^(?<main>.+?),? (?<condition>(?:when|whenever|if|unless) .+)$/i.exec(text)?.groups;
  const claim = readMainClause(parts?.main ?? text);
  const condition = parts?.condition ? readCondition(parts.condition) : null;
  return claim && (condition || !parts) ? { ...claim, condition } : null;
}
