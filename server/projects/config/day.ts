import { z } from "zod";

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/** Year, month and day. Null where the month could be either of two numbers. */
function partsOf(text: string): number[] | null {
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const [first = 0, second = 0, third = 0] = numbers;
  const named = MONTHS.indexOf(/[a-z]{3}/.exec(text.replace(/(?<=\d)(st|nd|rd|th|t)/g, ""))?.[0] ?? "") + 1;
  if (named > 0) return first > 31 ? [first, named, second] : [second, named, first];
  if (/^\d{4}\D/.test(text)) return numbers;
  if (first > 12 || first === second || text.includes(".")) return [third, second, first];
  return second > 12 ? [third, first, second] : numbers.length === 3 ? null : [];
}

/** A day as people write it, as YYYY-MM-DD. */
export const daySchema = z.string().transform((given, context) => {
  const parts = partsOf(given.trim().toLowerCase());
  const [year = 0, month = 0, day = 0] = parts ?? [];
  const date = new Date(Date.UTC(year, month - 1, day));
  if (year >= 1000 && year <= 9999 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day)
    return date.toISOString().slice(0, 10);
  const fault = parts ? "is not a day" : "could be day or month first";
  context.addIssue({ code: "custom", message: `${fault}; write it like "2027-06-30"` });
  return z.NEVER;
});
