import type { EventOf, RunEvent } from "@/server/audit/events";
import { baseClauses } from "@/server/audit/gate-events";
import { filesAwaitingReview } from "@/server/audit/proposal";
import { startClause } from "@/server/audit/start";
import type { Turn } from "@/server/coding/turn";
import { describeCounterexample } from "@/server/engine/evidence/trials/results";
import { countLostEvidence, passOrFail } from "@/server/engine/pass-or-fail";
import { markClaims, type Established } from "@/server/engine/verdict/claims";
import { isSatisfied } from "@/server/engine/verdict/position";
import { implementationReport, verdictReport, type Aftermath } from "@/server/engine/verdict/report";
import { listSome } from "@/server/platform/words";
import { notesOnAnnotations } from "@/server/projects/annotations/problems";
import { governingFilesOf } from "@/server/projects/config/governing-files";
import { notesOnText } from "@/server/standards/corrections/store/run-notes";
import { refKey } from "@/server/standards/provision-ref";
import type { Conclusion } from "../close-run";
import type { StoredOutcome } from "../outcome";
import { findChecksThatFailedBefore } from "./before-change";
import type { Run } from "./begin";
import type { Work } from "./change";
import type { Examination } from "./examine";
import { askForAdvice } from "./post-check";
import type { Prepared } from "./prepare";

export function concludeWithoutSource(
  { classification, inquiries: [subject] }: Run,
  written: Omit<EventOf<"report.written">, "kind">,
): Conclusion {
  const standard = subject ? { id: subject.standard.id, revision: subject.standard.revision } : null;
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

/** What any reader of the evidence should know. */
export function notesOnEvidence({ project }: Run, { evidence, newManifests }: Examination): string[] {
  const ran = [...evidence.commands, ...evidence.checks.flatMap(({ run }) => run ?? [])];
  return [
    ...(ran.some(({ sandboxed }) => !sandboxed) ? ['commands ran unsandboxed; "onus doctor" says why.'] : []),
    ...(newManifests.length > 0
      ? [`the old manifests could not build the new source, so it was judged with the new ${listSome(newManifests)}.`]
      : []),
    ...evidence.counterexamples
      .filter(({ outcome, unaffected }) => outcome !== "CAUGHT" && outcome !== "SURVIVED" && !unaffected)
      .map((each) => `for ${each.provision.label}, ${describeCounterexample(each)}.`),
    ...project.bindings.problems.flatMap(({ message, annotation }) => (annotation ? [] : message)),
    ...notesOnAnnotations(project),
  ];
}

function notesOn(run: Run, { packet, accepted, copy }: Prepared, { final, turns }: Work): string[] {
  const { project, order } = run;
  const excepted = packet?.excepted.map(({ label }) => label) ?? [];
  const isGoverning = governingFilesOf(project);
  const undone = [...(final.restored?.restored ?? []), ...(final.restored?.leftOut ?? [])];
  const edited =
    order.base || order.demonstrate ? [] : undone.filter((path) => isGoverning(copy.subfolder.inProject(path)));
  return [
    ...accepted.map(
      ({ actor, files, reason }) =>
        `${actor} accepted the edits to ${listSome(files.map(({ path }) => path))}: ${reason}`,
    ),
    ...(excepted.length > 0
      ? [`the request leaves out ${listSome(excepted)}, of which the verdict says nothing.`]
      : []),
    ...troublesOf(turns),
    ...(turns.length > 1 ? ["the coder was given its one repair."] : []),
    ...(edited.length > 0 ? [`the change edits ${listSome(edited)}; this run used what stood there before.`] : []),
    ...(final.restored?.annotated
      ? [`the change edits annotations in ${listSome(final.restored.annotated)}; this run used those from before.`]
      : []),
    ...(final.proposalFault
      ? [`the change's own rules were not examined; apply it, and verify. ${final.proposalFault}`]
      : []),
    ...notesOnEvidence(run, final),
    ...project.cautions,
    ...notesOnText(project, packet),
  ];
}

function proposalIn({ others, restored, evidence, judgement }: Examination): Aftermath["proposal"] {
  const proposed = others.find(({ tree }) => tree === "PROPOSED");
  const met = new Set(
    judgement?.findings.filter(({ status }) => status === "SATISFIED").map(({ provision }) => refKey(provision)),
  );
  const named = new Set(judgement?.findings.map(({ provision }) => refKey(provision)));
  const gains = proposed?.positions.filter(
    (each) => isSatisfied(each) && named.has(refKey(each)) && !met.has(refKey(each)),
  );
  if (!proposed || !gains) return null;
  return {
    files: filesAwaitingReview({ restored, checks: evidence.checks }),
    gains: gains.map(({ label }) => label),
    suspected: proposed.positions.filter(({ isSuspected }) => isSuspected),
  };
}

export function judgedOn({ project, snapshot, first }: Prepared, final: Examination): StoredOutcome["judged"] {
  return {
    base: first.fingerprint,
    final: final.fingerprint,
    configDigest: project.digest,
    dependencies: snapshot.dependencyDigest,
  };
}

/** What follows the final examination. Nothing here can alter the verdict. */
export async function concludeChange(run: Run, prepared: Prepared, work: Work): Promise<Conclusion> {
  const [{ log, project, classification, order }, { packet }, { final, turns }] = [run, prepared, work];
  await askForAdvice(run, prepared, final);
  const turned = project.config.compare_with_base ? await findChecksThatFailedBefore(log, prepared, final) : [];

  await log.stage("VERDICT");
  const { epoch, changes, judgement, regressions, alreadyFailing, evidence } = final;
  const notes = [
    ...(order.base ? baseClauses({ ...order.base, ...final.restored }) : []),
    ...(order.start ? [startClause(order.start)] : []),
    ...turned.map((id) => `the check ${id} failed before the change and passes after it.`),
    ...notesOn(run, prepared, work),
  ];
  const aftermath = {
    implementation: evidence.implementation,
    regressions,
    alreadyFailing,
    proposal: proposalIn(final),
    notes,
  };
  const events: RunEvent[] = [];
  let [report, established] = [implementationReport(classification.reason, aftermath), null as Established | null];
  if (packet && judgement) {
    const { verdict, tally, parts } = judgement;
    events.push({
      kind: "verdict.reached",
      epoch,
      setId: packet.set.setId,
      verdict,
      tally,
      ...(parts.length > 1 && { parts }),
    });
    report = verdictReport(packet.set, judgement, aftermath);
    const standard = project.standards.find(({ id }) => id === packet.set.standard.id);
    // A claim does not say which of several standards it is about, so it needs them all.
    const isTelling = parts.length === 1 || passOrFail(verdict, regressions.length) === "PASSED";
    if (standard && isTelling) established = { ...packet, judgement, standard, regressions: regressions.length };
  }
  return {
    verdict: judgement?.verdict ?? null,
    outcome: {
      class: classification.class,
      standard: judgement?.parts[0]?.standard ?? null,
      implementation: evidence.implementation.status,
      tally: judgement?.tally ?? null,
      regressions: regressions.length,
      lostEvidence: countLostEvidence(regressions),
      changedFiles: changes.length,
      judged: judgedOn(prepared, final),
    },
    events: [...events, { kind: "report.written", report, notes, answer: answerOf(turns, established) }],
  };
}
