import { quote } from "shell-quote";
import { z } from "zod";
import { defineTool, Refusal, type Tool } from "@/server/platform/model/tool";
import { MAX_OUTPUT_CHARACTERS } from "@/server/platform/processes/run-process";
import { plural } from "@/server/platform/words";
import type { Host } from "../host";

const MAX_LINES = 1000;
const MAX_MATCHES = 200;
const MAX_MATCH_CHARACTERS = 300;
const SEARCH_SECONDS = 30;

export const pathSchema = z.string().min(1).max(1000).describe("Relative to the project's root");

export function readFileTool(host: Host): Tool {
  const schema = z.object({ path: pathSchema, start_line: z.coerce.number().int().min(0).optional() });
  return defineTool({ name: "read_file", description: "Read a text file.", schema }, async (input) => {
    const place = host.locate(input.path);
    const content = await host.read(place);
    if (content.includes(0)) throw new Refusal(`${place.path} is not text.`);
    const lines = content.toString().split(/(?<=\n)/);
    const first = input.start_line || 1;
    if (first > lines.length) throw new Refusal(`${place.path} has only ${plural(lines.length, "line")}.`);
    let room = MAX_OUTPUT_CHARACTERS;
    const shown = lines
      .slice(first - 1, first - 1 + MAX_LINES)
      .filter(({ length }, index) => (room -= length) >= 0 || index === 0);
    const last = first + shown.length - 1;
    const text = shown.join("");
    const cut = text.length > MAX_OUTPUT_CHARACTERS ? "\n[The line is cut short.]" : "";
    const more =
      last < lines.length ? `\n[The file has ${lines.length} lines. Go on with start_line ${last + 1}.]` : "";
    return {
      outcome: "DONE",
      effect: `read lines ${first} to ${last} of ${place.path}`,
      output: text.slice(0, MAX_OUTPUT_CHARACTERS) + cut + more || "[The file is empty.]",
    };
  });
}

export function searchFilesTool(host: Host): Tool {
  const description = "Find lines that match a regular expression. With no pattern, list the files.";
  const schema = z.object({ pattern: z.string().max(1000).optional(), path: z.string().max(1000).optional() });
  return defineTool({ name: "search_files", description, schema }, async ({ pattern, path }) => {
    const place = host.locate(path || ".");
    const places = [`:(literal)${place.path}`, ...host.standardFiles.map((file) => `:(exclude,literal)${file}`)];
    // As a command, so that a costly pattern meets the sandbox's limits.
    const grep = (...flags: string[]): ReturnType<Host["copy"]["run"]> => {
      const words = ["git", "-c", "core.quotePath=false", "grep", "--no-index", "--exclude-standard", "--no-color"];
      return host.copy.run(quote([...words, ...flags, "--", ...places]), SEARCH_SECONDS);
    };
    if (pattern?.includes("\0")) throw new Refusal("A pattern cannot hold a NUL.");
    let result = pattern ? await grep("-nIiE", "-e", pattern.replaceAll("\\d", "[0-9]")) : await grep("-l", "-e", "");
    if (pattern && result.exitCode !== 0) result = await grep("-nIiF", "-e", pattern);
    if (result.outcome === "ERROR" || (result.exitCode ?? 2) > 1)
      return { outcome: "FAILED", effect: `the search ${result.ending}`, output: result.output };
    const rows = result.output.split("\n").filter(Boolean);
    const shown = rows.slice(0, MAX_MATCHES).map((row) => row.slice(0, MAX_MATCH_CHARACTERS));
    const more = rows.length > shown.length ? ["[There is more. Narrow the pattern or the path.]"] : [];
    return {
      outcome: "DONE",
      effect: pattern
        ? `found ${plural(shown.length, "line")} for "${pattern}"`
        : `listed ${plural(shown.length, "file")} in ${place.path}`,
      output: [...shown, ...more].join("\n") || "Nothing matches.",
    };
  });
}
