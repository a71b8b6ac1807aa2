import type { DeviationTerms } from "../config/config";

const NOTICE_MS = 30 * 86_400_000;

/** A deviation holds through its last day, which ends in UTC as it does for the gate. */
export function hasExpired({ until }: DeviationTerms, at: number = Date.now()): boolean {
  return until !== undefined && until < new Date(at).toISOString().slice(0, 10);
}

/** Within 30 days, or already. */
export function expiresSoon(terms: DeviationTerms): boolean {
  return hasExpired(terms, Date.now() + NOTICE_MS);
}

/** "ticket ABC-1, until 2027-06-30" */
export function deviationLimits(terms: DeviationTerms): string {
  const { ticket, until } = terms;
  const end = until ? `${hasExpired(terms) ? "expired after" : "until"} ${until}` : "no last day";
  return ticket ? `ticket ${ticket}, ${end}` : end;
}
