import { listSome } from "@/server/platform/words";
import type { Implementation, ProjectCommand } from "./evidence";
import { isTestFile } from "./test-files";

interface ImplementationInput {
  changedPaths: readonly string[];
  escapingLinks: readonly string[];
  commands: readonly ProjectCommand[];
}

function whyUnverified({ escapingLinks, commands }: ImplementationInput): string | null {
  if (escapingLinks.length > 0) return `the change links ${listSome(escapingLinks)} to something outside the source`;
  for (const { command, outcome, ending, altered } of commands) {
    if (outcome !== "PASSED") return `\`${command}\` ${ending}`;
    if (altered.length > 0) return `\`${command}\` rewrote ${listSome(altered)}, so it did not run on the final source`;
  }
  const tested = commands.some(({ purpose }) => purpose === "test");
  return tested ? null : "the project declares no test command, and none was found";
}

export function assessImplementation(input: ImplementationInput): Implementation {
  const touchedTests = input.changedPaths.filter(isTestFile);
  if (input.changedPaths.length === 0) return { status: "NO_CHANGE", reason: "the source is as it was", touchedTests };
  const reason = whyUnverified(input);
  if (reason) return { status: "UNVERIFIED", reason, touchedTests };
  const ran = input.commands.map(({ command }) => `\`${command}\``).join(", ");
  return { status: "VERIFIED", reason: `${ran} passed on the final source`, touchedTests };
}
