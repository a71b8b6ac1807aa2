import { InputError } from "@/server/platform/errors";
import { REDACTED, secretRedactor } from "@/server/platform/secrets";
import { spelledOut } from "@/server/platform/words";
import { FORMATS, type Format } from "./format-table";
import type { Report } from "./report";

export function formatNamed(name: string): Format {
  const wanted = name.trim().toLowerCase();
  const found = Object.entries(FORMATS).find(
    ([key, { extensions }]) => key === wanted || extensions[0] === `.${wanted}`,
  );
  if (found) return found[1];
  throw new InputError(`There is no report format "${name}". The formats are ${Object.keys(FORMATS).join(", ")}.`);
}

export function formatOfFile(path: string): Format {
  const formats: Format[] = Object.values(FORMATS);
  const found = formats.find(({ extensions }) => extensions.some((each) => path.toLowerCase().endsWith(each)));
  if (found) return found;
  const known = formats.map(({ extensions }) => extensions[0]).join(", ");
  throw new InputError(`The name ${path} does not tell a report's format. End it in one of ${known}.`);
}

/** Secrets are blanked and control characters spelled out here, in every string, so that no format can forget one. */
export function printable<T extends object>(given: T): { value: T; isBlanked: boolean } {
  const redact = secretRedactor();
  let isBlanked = false;
  const value = JSON.parse(JSON.stringify(given), (_, each: unknown) => {
    if (typeof each !== "string") return each;
    const text = redact(each);
    isBlanked ||= text.includes(REDACTED);
    return spelledOut(text);
  }) as T;
  return { value, isBlanked };
}

export async function renderReport(report: Report, format: Format): Promise<Uint8Array<ArrayBuffer>> {
  const { value, isBlanked } = printable(report);
  if (isBlanked) value.notes.push(`secrets are blanked in this report, as ${REDACTED}.`);
  const written = (await format.load()).write(value);
  return typeof written === "string" ? new TextEncoder().encode(written) : new Uint8Array(written);
}
