import { baseClauses, type BaseTaken } from "@/server/audit/base-events";
import type { RunEvent } from "@/server/audit/events";
import { listSome } from "@/server/base/words";
import type { LoadedProject } from "@/server/catalog/load-project";
import type { Turn } from "@/server/coding/turn";
import type { Classification } from "@/server/packet/classify";
import type { Packet, RequestClass } from "@/server/packet/packet";
import { governingFilesOf } from "@/server/projects/config";
import type { StandardRef } from "@/server/projects/provision-ref";
import { markClaims, type Established } from "@/server/verdict/claims";
import { generalReport, implementationReport, normativeReport, verdictReport } from "@/server/verdict/report";
import type { Conclusion } from "../close-run";
import type { Work } from "./change";
import { assertCoderWorked } from "./coder";
import { notesOnText } from "./correction-notes";
import type { Bench } from "./examine";
import type { Findings } from "./pre-pass";

function withoutSource(kind: RequestClass, standard: StandardRef | null, written: RunEvent): Conclusion {
  const nothingJudged = { implementation: null, tally: null, regressions: 0, changedFiles: 0, judged: null };
  return { verdict: null, outcome: { class: kind, standard, ...nothingJudged }, events: [written] };
}

export function concludeQuestion({ id, revision }: StandardRef, { prePass, answer }: Findings): Conclusion {
  // An answer that cites nothing is the model's word alone.
  const isCited = answer?.outcome === "ANSWERED" && answer.citations.length > 0;
  const report = normativeReport(prePass, isCited ? answer.citations : null);
  const shown = isCited ? answer.text : null;
  return withoutSource("NORMATIVE", { id, revision }, { kind: "report.written", report, notes: [], answer: shown });
}

function troublesOf(turns: readonly Turn[]): string[] {
  return turns.flatMap(({ trouble }, index) =>
    trouble ? [`the coder did not finish${index > 0 ? " its repair" : ""}: ${trouble}.`] : [],
  );
}

function answerOf(turns: readonly Turn[], established: Established | null): string | null {
  const prose = turns.flatMap(({ answer }) => answer || []).join("\n\n");
  return prose === "" ? null : markClaims(prose, established);
}

export function concludeGeneral(turn: Turn): Conclusion {
  assertCoderWorked(turn, false);
  const [notes, answer] = [troublesOf([turn]), answerOf([turn], null)];
  return withoutSource("GENERAL", null, { kind: "report.written", report: generalReport(notes), notes, answer });
}

interface Ending extends Work {
  project: LoadedProject;
  classification: Classification;
  bench: Bench;
  packet: Packet | null;
  /** The checks that failed before the change and pass after it. */
  turned: string[];
  taken?: BaseTaken;
}

function notesOn({ project, packet, final: { changes, evidence }, turns, turned, bench, taken }: Ending): string[] {
  const { config, bindings, cautions } = project;
  const governing = governingFilesOf(config);
  const edited = changes.map(({ path }) => path).filter((path) => governing.includes(path));
  const ran = [...evidence.commands, ...evidence.checks.flatMap(({ run }) => run ?? [])];
  return [
    ...(taken ? baseClauses(taken) : []),
    ...turned.map((id) => `the check ${id} failed before the change and passes after it.`),
    ...bench.plan.accepted.map(
      ({ actor, files, reason }) =>
        `${actor} accepted the edits to ${listSome(files.map(({ path }) => path))}: ${reason}`,
    ),
    ...troublesOf(turns),
    ...(turns.length > 1 ? ["the coder was given its one repair."] : []),
    ...(ran.some(({ sandboxed }) => !sandboxed) ? ['commands ran unsandboxed; "onus doctor" says why.'] : []),
    ...(edited.length > 0 ? [`the change edits ${listSome(edited)}; this run used what stood there before.`] : []),
    ...bindings.problems.map(({ message }) => message),
    ...cautions,
    ...notesOnText(project, packet),
  ];
}

export function concludeChange(ending: Ending): Conclusion {
  const { project, classification, bench, packet, final, turns } = ending;
  const { epoch, fingerprint, changes, judgement, regressions, evidence } = final;
  const standard = project.standards.find(({ id }) => id === packet?.set.standard.id);
  const established = packet && judgement && standard ? { ...packet, judgement, standard } : null;
  const notes = notesOn(ending);
  const aftermath = { implementation: evidence.implementation, regressions, notes };
  const report = established
    ? verdictReport(established.set, established.judgement, aftermath)
    : implementationReport(classification.reason, aftermath);
  const verdict: RunEvent[] =
    packet && judgement
      ? [
          {
            kind: "verdict.reached",
            epoch,
            setId: packet.set.setId,
            verdict: judgement.verdict,
            tally: judgement.tally,
          },
        ]
      : [];
  return {
    verdict: judgement?.verdict ?? null,
    outcome: {
      class: classification.class,
      standard: packet?.set.standard ?? null,
      implementation: evidence.implementation.status,
      tally: judgement?.tally ?? null,
      regressions: regressions.length,
      changedFiles: changes.length,
      judged: {
        base: ending.taken ? fingerprint : bench.workspace.base,
        final: fingerprint,
        configDigest: project.digest,
      },
    },
    events: [...verdict, { kind: "report.written", report, notes, answer: answerOf(turns, established) }],
  };
}
