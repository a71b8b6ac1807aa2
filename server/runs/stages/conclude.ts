import type { EventOf, RunEvent } from "@/server/audit/events";
import { baseClauses, type BaseTaken } from "@/server/audit/gate-events";
import type { Turn } from "@/server/coding/turn";
import { describeCounterexample } from "@/server/engine/evidence/trials/results";
import { markClaims, type Established } from "@/server/engine/verdict/claims";
import { implementationReport, verdictReport } from "@/server/engine/verdict/report";
import { listSome } from "@/server/platform/words";
import { governingFilesOf } from "@/server/projects/config/config";
import { notesOnText } from "@/server/standards/corrections/store/run-notes";
import type { Conclusion } from "../close-run";
import { findChecksThatFailedBefore } from "./before-change";
import type { Run } from "./begin";
import type { Work } from "./change";
import { askForAdvice } from "./post-check";
import type { Prepared } from "./prepare";

export function concludeWithoutSource(
  { classification, subject }: Run,
  written: Omit<EventOf<"report.written">, "kind">,
): Conclusion {
  const standard = subject && { id: subject.standard.id, revision: subject.standard.revision };
  const nothingJudged = { implementation: null, tally: null, regressions: 0, changedFiles: 0, judged: null };
  const outcome = { class: classification.class, standard, ...nothingJudged };
  return { verdict: null, outcome, events: [{ kind: "report.written", ...written }] };
}

export function troublesOf(turns: readonly Turn[]): string[] {
  return turns.flatMap(({ trouble }, index) =>
    trouble ? [`the coder did not finish${index > 0 ? " its repair" : ""}: ${trouble}.`] : [],
  );
}

export function answerOf(turns: readonly Turn[], established: Established | null): string | null {
  const prose = turns.flatMap(({ answer }) => answer || []).join("\n\n");
  return prose === "" ? null : markClaims(prose, established);
}

function notesOn({ project }: Run, { packet, plan }: Prepared, { final, turns }: Work): string[] {
  const { changes, evidence } = final;
  const { config, bindings, cautions } = project;
  const governing = governingFilesOf(config);
  const edited = changes.map(({ path }) => path).filter((path) => governing.includes(path));
  const ran = [...evidence.commands, ...evidence.checks.flatMap(({ run }) => run ?? [])];
  return [
    ...plan.accepted.map(
      ({ actor, files, reason }) =>
        `${actor} accepted the edits to ${listSome(files.map(({ path }) => path))}: ${reason}`,
    ),
    ...troublesOf(turns),
    ...(turns.length > 1 ? ["the coder was given its one repair."] : []),
    ...(ran.some(({ sandboxed }) => !sandboxed) ? ['commands ran unsandboxed; "onus doctor" says why.'] : []),
    ...(edited.length > 0 ? [`the change edits ${listSome(edited)}; this run used what stood there before.`] : []),
    ...evidence.counterexamples
      .filter(({ outcome }) => outcome !== "CAUGHT" && outcome !== "SURVIVED")
      .map((each) => `for ${each.provision.label}, ${describeCounterexample(each)}.`),
    ...bindings.problems.map(({ message }) => message),
    ...cautions,
    ...notesOnText(project, packet),
  ];
}

/** What follows the final examination. Nothing here can alter the verdict. */
export async function concludeChange(run: Run, prepared: Prepared, work: Work, taken?: BaseTaken): Promise<Conclusion> {
  const [{ log, project, classification }, { packet, first, snapshot }, { final, turns }] = [run, prepared, work];
  await askForAdvice(run, prepared, final);
  const turned = project.config.compare_with_base ? await findChecksThatFailedBefore(log, prepared, final) : [];

  await log.stage("VERDICT");
  const { epoch, fingerprint, changes, judgement, regressions, evidence } = final;
  const standard = project.standards.find(({ id }) => id === packet?.set.standard.id);
  const established =
    packet && judgement && standard ? { ...packet, judgement, standard, regressions: regressions.length } : null;
  const notes = [
    ...(taken ? baseClauses(taken) : []),
    ...turned.map((id) => `the check ${id} failed before the change and passes after it.`),
    ...notesOn(run, prepared, work),
  ];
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
        base: first.fingerprint,
        final: fingerprint,
        configDigest: project.digest,
        dependencies: snapshot.dependencyDigest,
      },
    },
    events: [...verdict, { kind: "report.written", report, notes, answer: answerOf(turns, established) }],
  };
}
