import type { Attainment } from "@/server/audit/demonstration-events";
import { buildErrorsIn } from "@/server/engine/evidence/trials/hollow/build-failure";
import type { CounterexampleResult } from "@/server/engine/evidence/trials/results";
import type { Position } from "@/server/engine/verdict/position";
import { abridge } from "@/server/platform/words";
import type { Tried } from "../try-provisions";

const OUTPUT_CHARACTERS = 2000;

export function attainmentOf({ applicability, status, strength }: Position, isBound: boolean): Attainment {
  if (applicability === "NOT_APPLICABLE") return "NOT_APPLICABLE";
  if (status === "VIOLATED" || status === "EVIDENCE_CONFLICT") return "SUSPECTED";
  if (status === "SATISFIED") return strength === "CHALLENGED" ? "CHALLENGED" : "TESTED";
  return isBound ? "WEAK" : "UNBOUND";
}

export function isUnusable({ outcome }: CounterexampleResult): boolean {
  return outcome === "STALE" || outcome === "BROKEN";
}

/** What the challenger is told. A result's own words may name a test, or quote one. */
export function faultsForChallenger({ counterexamples }: Tried): string[] {
  return counterexamples.filter(isUnusable).map(({ outcome, edit, place, ending, message = "" }) => {
    const errors = buildErrorsIn(message, [edit.file]).filter((line) =>
      line.includes(edit.file.split("/").at(-1) ?? ""),
    );
    const isOwnWords = outcome === "STALE" || !ending.startsWith("decides nothing");
    const fault = isOwnWords ? ending : "does not build or load, or makes the program crash or hang";
    return [
      `The counterexample "${edit.note ?? edit.find}" ${fault}.`,
      place?.diff.trim() ?? `find: ${edit.find}`,
      ...errors,
    ].join("\n");
  });
}

/** What the author is told of a provision that its tests do not demonstrate. */
export function faultsForAuthor({ checks, counterexamples, buildFault }: Tried): string[] {
  const survivors = counterexamples.filter(({ outcome }) => outcome === "SURVIVED");
  const ofChecks = checks.flatMap(({ checkId, outcome, ending, message, control, run }) => {
    if (outcome === "PASSED")
      return control && control.outcome !== "FAILED" ? `The check ${checkId} ${control.ending}.` : [];
    const errors = buildErrorsIn(run?.output ?? "", []).join("\n");
    return `The check ${checkId} ${ending}.\n${abridge(message ?? errors, OUTPUT_CHARACTERS)}`.trim();
  });
  return [
    ...(buildFault ? [abridge(buildFault, OUTPUT_CHARACTERS)] : []),
    ...ofChecks,
    ...survivors.map(
      ({ edit, place }) =>
        `Its tests still pass after this edit${edit.note ? ` (${edit.note})` : ""}. Make one fail on it.\n${place?.diff.trim()}`,
    ),
  ];
}
