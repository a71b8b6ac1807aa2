import type { AuditEvent } from "./events";

export interface ValueChange {
  what: string;
  /** Null where there was, or is, nothing. */
  before: string | null;
  after: string | null;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function inWords(value: unknown, separator: string = "\n"): string | null {
  if (value === null || value === undefined) return null;
  if (Array.isArray(value)) return value.map((item) => inWords(item, ", ")).join(separator) || null;
  if (!isRecord(value)) return typeof value === "string" ? value : JSON.stringify(value);
  return Object.entries(value)
    .map(([key, each]) => `${key}: ${inWords(each, ", ") ?? "none"}`)
    .join(separator);
}

/** What an event changed, with each value before and after. */
export function changesOf(event: AuditEvent): ValueChange[] {
  switch (event.kind) {
    case "config.edited":
      return event.edits.map(({ path, before, after }) => ({
        what: path.map((key) => (typeof key === "number" ? `entry ${key + 1}` : key)).join(", ") || "onus.json",
        before: inWords(before),
        after: inWords(after),
      }));
    case "board.moved":
    case "review.settled":
      return event.moves.map(({ wp, before, after, forced, reason }) => ({
        what: wp,
        before: before.replaceAll("_", " "),
        after: `${after.replaceAll("_", " ")}${forced ? " (forced)" : ""}${reason ? `\nreason: ${reason}` : ""}`,
      }));
    case "licence.set":
      return [{ what: "Licence", before: event.before.toLowerCase(), after: event.licence.toLowerCase() }];
    case "correction.made":
      return [{ what: "Correction", before: null, after: inWords(event.correction) }];
    case "correction.undone":
      return [{ what: "Correction", before: inWords(event.correction), after: null }];
    default:
      return [];
  }
}
