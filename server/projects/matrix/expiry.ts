import type { DeviationTerms } from "../config/config";

/** A deviation holds through its last day, which ends in UTC as it does for the gate. */
export function hasExpired({ until }: DeviationTerms): boolean {
  return until !== undefined && until < new Date().toISOString().slice(0, 10);
}

/** "ticket ABC-1, until 2027-06-30" */
export function deviationLimits(terms: DeviationTerms): string {
  const { ticket, until } = terms;
  const end = until ? `${hasExpired(terms) ? "expired after" : "until"} ${until}` : "no last day";
  return ticket ? `ticket ${ticket}, ${end}` : end;
}
