import { InputError } from "@/server/platform/errors";
import { namesStandard } from "@/server/standards/mentions";
import type { Standard } from "@/server/standards/standard";
import { namingsIn } from "./lookup";

function listed(standards: readonly Standard[]): string {
  return standards.map(({ name }) => name).join(", ");
}

/** After a comma, a semicolon, a full stop or "and". */
const CLAUSE_START = /(?<=[,;.]\s|\sand\s)/;

export interface Share {
  standard: Standard;
  /** The part of the request that is in its terms. */
  words: string;
}

function refusal(standards: readonly Standard[], trouble: string): InputError {
  return new InputError(
    `The project binds ${listed(standards)}, and the request ${trouble}. Name the standard of each provision.`,
  );
}

/** A name covers the clauses before it in "Rule 1 and Rule 2 of A", and those after it in "A Rule 1 and Rule 2". */
function ownersByName(clauses: readonly string[], named: readonly Standard[]): Standard[][] {
  const own = clauses.map((clause) => named.filter((standard) => namesStandard(clause, standard)));
  const looksBack = (index: number): boolean => {
    const [clause = "", [standard] = []] = [clauses[index], own[index]];
    const name = standard && namesStandard(clause, standard);
    return !!name && /\b(of|in|from|under) (the )?$/i.test(clause.slice(0, clause.indexOf(name)));
  };
  return own.map((standards, index) => {
    if (standards.length > 0) return standards;
    const next = own.findIndex((each, at) => at > index && each.length > 0);
    const last = own.slice(0, index).findLast((each) => each.length > 0);
    return (next >= 0 && (looksBack(next) || !last) ? own[next] : last) ?? [];
  });
}

/** The bound standards that a request speaks of, each with its own words. */
export function divideRequest(request: string, standards: readonly Standard[]): Share[] {
  const named = standards.filter((standard) => namesStandard(request, standard));
  const holding = (words: string): Standard[] =>
    standards.filter((each) => namingsIn(words, each).some(({ exists }) => exists));
  const candidates = standards.length === 1 ? standards : named.length > 0 ? named : holding(request);
  if (candidates.length === 0) throw refusal(standards, "names none of them");
  if (candidates.length === 1) return candidates.map((standard) => ({ standard, words: request }));

  const clauses = request.split(CLAUSE_START);
  const owners = named.length > 0 ? ownersByName(clauses, named) : clauses.map(holding);
  if (named.length === 0 && owners.some((each) => each.length > 1))
    throw refusal(standards, "fits more than one of them");
  // A clause that no standard has goes to all, so that each reports what it names in vain.
  const isOwn = (standard: Standard, index: number): boolean =>
    owners[index]?.length === 0 || owners[index]?.includes(standard) === true;
  return candidates.map((standard) => ({
    standard,
    words: clauses.filter((_, index) => isOwn(standard, index)).join(""),
  }));
}

/** Those that `verify` judges against: one, or with no `id`, all. */
export function standardsById(id: string | null, standards: readonly Standard[]): readonly Standard[] {
  return id === null && standards.length > 0 ? standards : [standardById(id ?? undefined, standards)];
}

export function standardById(id: string | undefined, standards: readonly Standard[]): Standard {
  if (standards.length === 0) {
    throw new InputError('The project binds no standard. Add one under "standards" in onus.json.');
  }
  const [chosen, rival] = standards.filter((each) => id === undefined || each.id.toLowerCase() === id.toLowerCase());
  if (chosen && !rival) return chosen;
  throw new InputError(`The project binds ${listed(standards)}. Choose one of them with --standard ID.`);
}
