import type { Location, Log, Result as SarifResult } from "sarif";
import manifest from "@/package.json";
import { CONFIG_FILE } from "@/server/projects/config/config";
import { wordsInContext } from "@/server/standards/provision-ref";
import { findingLines, summaryOf, type Report, type Row } from "../report";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const VERDICT_RULE = "onus/verdict";

/** In a SARIF message, brackets make a link and braces a placeholder. */
function message(lines: string[]): { text: string } {
  return {
    text: lines
      .join("\n")
      .replace(/[\\[\]]/g, "\\$&")
      .replace(/[{}]/g, "$&$&"),
  };
}

function locationOf({ file, line }: Row["locations"][number]): Location {
  const uri = file.split("/").map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region: { startLine: line } } };
}

function ruleIdOf({ standard, instanceId }: Row): string {
  return `${standard}/${instanceId}`;
}

function propertiesOf({ status, strength }: Row): Record<string, string> {
  return { status, ...(strength && { strength }) };
}

function resultFor(row: Row, settings: Location): SarifResult {
  const [first, ...others] = row.locations;
  const [failed, undecided] = row.required ? (["error", "warning"] as const) : (["warning", "note"] as const);
  return {
    ruleId: ruleIdOf(row),
    level: row.result === "FAILED" ? failed : undecided,
    message: message(findingLines(row)),
    locations: [first ? locationOf(first) : settings],
    relatedLocations: others.map((place, id) => ({ id, ...locationOf(place) })),
    properties: propertiesOf(row),
  };
}

/** Every provision is a rule. Only what did not pass is a result, since viewers show each result as an alert. */
export function write(report: Report): string {
  const { verdict, result, scope, rows, settingsFile = CONFIG_FILE } = report;
  // Code scanning refuses a result with no place. One that no line of source decides stands at the settings.
  const settings = locationOf({ file: settingsFile, line: 1 });
  const overall: SarifResult = {
    ruleId: VERDICT_RULE,
    level: "error",
    message: message(summaryOf(report).map(({ name, value }) => `${name}: ${value}`)),
    locations: [settings],
  };
  const rules = rows.map((row) => ({
    id: ruleIdOf(row),
    shortDescription: message([`${row.standard}, ${row.label}`]),
    fullDescription: message([wordsInContext(row)]),
    properties: {
      modality: row.modality,
      ...propertiesOf(row),
      source: row.locations.map(({ file, line }) => `${file}:${line}`),
    },
  }));
  const verdictRule = { id: VERDICT_RULE, shortDescription: { text: "Compliance is not shown" } };
  const open = rows.filter((row) => row.result === "FAILED" || row.result === "UNDECIDED");
  const log: Log = {
    $schema: SCHEMA,
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "Onus", version: manifest.version, rules: [verdictRule, ...rules] } },
        results: [...open.map((row) => resultFor(row, settings)), ...(result === "PASSED" ? [] : [overall])],
        properties: { verdict, scope, facts: report.facts, answer: report.answer, notes: report.notes },
      },
    ],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}
