import { parse } from "smol-toml";
import { z } from "zod";
import { messageOf } from "@/server/platform/errors";
import { squeeze } from "@/server/standards/text";
import type { Annotation } from "./annotation";

const TABLE = /^\s*\[\[\s*(exception|todo)\s*\]\]/i;
const TARGET = /^\s*target\s*=\s*["']([^"'\n]+)/m;

const ticket = z.union([z.string(), z.number().transform(String)]).optional();
const entriesSchema = z.array(
  z.object({
    target: z.string().optional(),
    quote: z.string(),
    reason: z.string().optional(),
    "tracking-issue": ticket,
    tracking_issue: ticket,
  }),
);

/** The exceptions and todos in one of Duvet's TOML files. Any other TOML has none. */
export function annotationsInToml(file: string, text: string): Annotation[] {
  const tables = text.split("\n").flatMap((line, index) => {
    const key = TABLE.exec(line)?.[1];
    return key ? { key, line: index + 1 } : [];
  });
  const named = TARGET.exec(text)?.[1];
  if (!tables[0] || !named) return [];
  try {
    const document = parse(text);
    const usualTarget = z.string().default("").parse(document.target);
    return [...new Set(tables.map(({ key }) => key))].flatMap((key) => {
      const lines = tables.filter((table) => table.key === key);
      return entriesSchema.parse(document[key]).map((entry, index): Annotation => ({
        file,
        line: lines[index]?.line ?? 1,
        type: key.toLowerCase() === "todo" ? "todo" : "exception",
        target: entry.target ?? usualTarget,
        quote: squeeze(entry.quote),
        reason: squeeze(entry.reason ?? "") || undefined,
        ticket: (entry["tracking-issue"] ?? entry.tracking_issue)?.trim() || undefined,
      }));
    });
  } catch (error) {
    const cause = error instanceof z.ZodError ? "each entry needs a quote, in text" : messageOf(error).split("\n")[0];
    return [{ file, line: tables[0].line, type: null, fault: `cannot be read (${cause})`, target: named, quote: "" }];
  }
}
