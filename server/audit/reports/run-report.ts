import { partsOf } from "@/server/engine/packet/packet";
import { countLostEvidence, passOrFail, passOrFailOfGate } from "@/server/engine/pass-or-fail";
import { causesOf, gateHeadline, gateTotalsLine } from "@/server/engine/verdict/gate-report";
import { dossiersOf } from "@/server/engine/verdict/weigh";
import { InputError } from "@/server/platform/errors";
import { isOpen } from "@/server/platform/jobs/job";
import { plural } from "@/server/platform/words";
import { CONFIG_FILE } from "@/server/projects/config/config";
import { isRemoved } from "@/server/projects/projects";
import { runFreshness } from "@/server/runs/freshness";
import { isApplied } from "@/server/runs/is-applied";
import type { RunDetail } from "@/server/runs/read-runs";
import { refKey } from "@/server/standards/provision-ref";
import { Subfolder } from "@/server/workspace/subfolder";
import { provisionsInAnswer } from "../answer";
import { changeWords } from "../describe";
import type { RunRecord } from "../run-record";
import { localActor } from "../trail";
import { evidenceCells, provisionCells } from "./cells";
import { gateRows } from "./gate-rows";
import { objectionsTo } from "./objections";
import { inWords, resultOfStatus, strengthTotals, type Report, type Row } from "./report";

function rowsOf({ set, epochs, verdict, closing }: RunRecord): Row[] {
  // Evidence of a run that did not finish was never the last word.
  const final = closing?.state === "FINISHED" ? epochs.at(-1) : undefined;
  const dossierOf = final && dossiersOf(final);
  const findings = new Map(verdict && final?.findings.map((finding) => [finding.constraintId, finding]));
  const keys = set?.constraints.map(refKey) ?? [];
  const constraints = (set?.constraints ?? []).map((constraint): Row => {
    const finding = findings.get(constraint.id);
    // Evidence on a constraint that it cannot decide would read as a finding.
    const counts =
      [finding?.candidate, "DEVIATED"].includes(finding?.status) && constraint.applicability === "APPLICABLE";
    return {
      ...provisionCells({ ...constraint, section: constraint.key.section }),
      ...evidenceCells(dossierOf?.(constraint)),
      applicability: inWords(constraint.applicability),
      status: finding ? inWords(finding.status) : "Not judged",
      strength: inWords(finding?.strength ?? ""),
      result: resultOfStatus(finding?.status),
      grounds: (counts && finding?.grounds) || [],
      nextStep: finding?.nextStep?.text ?? "",
    };
  });
  const regressions = (final?.regressions ?? []).map((regression): Row => ({
    ...provisionCells(regression),
    ...evidenceCells(dossierOf?.(regression)),
    applicability: "Watched",
    status: `${inWords(regression.status)}, ${regression.tree ? "with the change's own tests or manifests" : "outside the packet"}`,
    strength: "",
    result: resultOfStatus(regression.status),
    grounds: regression.grounds,
    nextStep: "",
  }));
  // One row for each provision, and the worse one.
  const regressed = new Set(final?.regressions.map(refKey));
  return [...constraints.filter((_, index) => !regressed.has(keys[index] ?? "")), ...regressions];
}

function excludedRows({ citations, additions, decisions }: RunRecord): Row[] {
  const covered = new Map([...citations, ...additions].map(({ provision }) => [refKey(provision), provision]));
  return decisions.flatMap(({ provision, applicability, reason }): Row | [] => {
    const excerpt = covered.get(refKey(provision));
    if (applicability !== "NOT_APPLICABLE" || !excerpt) return [];
    return {
      ...provisionCells(excerpt),
      applicability: inWords(applicability),
      status: inWords(applicability),
      strength: "",
      result: "EXCLUDED",
      grounds: [reason],
      nextStep: "",
      ...evidenceCells(undefined),
    };
  });
}

function quotedRows(record: RunRecord): Row[] {
  return provisionsInAnswer(record).map((provision) => ({
    ...provisionCells(provision),
    ...evidenceCells(undefined),
    applicability: "Not judged",
    status: "Quoted in the answer",
    strength: "",
    result: "EXCLUDED",
    grounds: [],
    nextStep: "",
  }));
}

function titleOf({ plan, project }: RunDetail): string {
  if (plan.kind === "question" || plan.kind === "general") return `Answer to a question on ${project.name}`;
  return `${plan.kind === "gate" ? "Gate" : "Compliance"} report for ${project.name}`;
}

function answerOf({ plan, record }: RunDetail): string | undefined {
  const words = record.report?.answer;
  if (!words || (plan.kind !== "question" && plan.kind !== "general")) return undefined;
  return `${words}\n\nThese are the ${plan.kind === "question" ? "model" : "coder"}'s words, which decide nothing.`;
}

function scopeOf({ set, verdict, gate }: RunRecord): string {
  if (gate)
    return `It lists what the change makes better or worse, and is no verdict of compliance. ${gateTotalsLine(gate.totals)}`;
  if (!set || !verdict) return "No compliance was judged in this run.";
  const { coverage } = set;
  const scopes = partsOf(set).map(
    ({ standard, constraints, setId }) =>
      `${plural(constraints.length, "constraint")} of ${standard.id} ${standard.revision} (set ${setId})`,
  );
  return (
    `Judged against ${scopes.join(" and ")} only. ` +
    `It says nothing of the rest of the standard. Coverage is ${coverage.complete ? "complete" : `incomplete: ${coverage.reason}`}.`
  );
}

function factsOf({ id, order, record: { verdict, epochs }, chain }: RunDetail, rows: readonly Row[]): Report["facts"] {
  const [final, tally] = [epochs.at(-1), verdict?.tally];
  const facts = {
    Request: order.request,
    Required:
      tally &&
      `${tally.required}: ${tally.satisfied} satisfied, ${tally.violated} violated, ${tally.required - tally.satisfied - tally.violated} undecided`,
    Standards: verdict?.parts
      ?.map(({ standard, verdict }) => `${standard.id} ${standard.revision}: ${verdict}`)
      .join("; "),
    "Already failing": final?.alreadyFailing.map(({ label }) => label).join(", "),
    Strength: strengthTotals(rows),
    Implementation:
      final?.implementation &&
      final.changes.length > 0 &&
      `${inWords(final.implementation.status)}: ${final.implementation.reason}`,
    Source: final && `${changeWords(order.coder)}, git tree ${final.fingerprint}`,
    Repository: order.source && `${order.source.url} at ${order.source.commit}`,
    Commit: order.at?.commit,
    Base: order.base && `${order.base.ref} at ${order.base.commit}`,
    Run: id,
    Trail: chain.intact && `${plural(chain.length, "event")}, ending in ${chain.head}`,
  };
  return Object.entries(facts).flatMap(([name, value]) => (value ? [{ name, value }] : []));
}

/** What has become of the source that it judged. */
async function cautionsOn(run: RunDetail, actor: string): Promise<string[]> {
  if (await isRemoved({ id: run.project.id })) return ["The project was removed, so this may be stale."];
  const freshness = await runFreshness(run.id, actor);
  const isOnOffer = run.plan.kind === "change" && run.outcome?.changedFiles && !(await isApplied(run));
  return [
    ...(run.outcome?.imported
      ? [`This run was imported by ${run.outcome.imported.by}, and is signed by ${run.outcome.imported.keyId}.`]
      : []),
    ...(freshness?.state === "STALE" ? ["This result is stale.", ...freshness.reasons] : []),
    ...(isOnOffer ? ["The change is not applied: the checkout lacks it."] : []),
  ];
}

export async function reportOfRun(run: RunDetail, actor: string = localActor()): Promise<Report> {
  const { id, project, state, verdict, record, chain } = run;
  if (isOpen(state)) throw new InputError(`Run ${id} has not ended yet.`, "CONFLICT");
  if (!chain.intact) throw new InputError(`The trail of run ${id} is broken at event ${chain.faultAt}.`, "CONFLICT");
  const regressions = (state === "FINISHED" && record.epochs.at(-1)?.regressions) || [];
  const regressed = regressions.length > 0 ? `, with ${plural(regressions.length, "regression")}` : "";
  const { gate } = record;
  const subfolder = Subfolder.of(project);
  const quoted = run.plan.kind === "question" && record.report ? quotedRows(record) : [];
  // Code scanning looks for a file from the repository's root.
  const rows = (gate ? gateRows(gate) : [...rowsOf(record), ...excludedRows(record), ...quoted]).map((row) => ({
    ...row,
    locations: row.locations.map(({ file, line }) => ({ file: subfolder.inRepository(file), line })),
  }));
  const objections = await objectionsTo([id]);
  return {
    name: `onus-${id}`,
    title: titleOf(run),
    at: run.finishedAt ?? run.createdAt,
    verdict: gate ? gateHeadline(gate) : `${verdict ?? `NO VERDICT (${state.toLowerCase()})`}${regressed}`,
    result: gate
      ? passOrFailOfGate(gate.result)
      : passOrFail(verdict, regressions.length, countLostEvidence(regressions)),
    settingsFile: subfolder.inRepository(CONFIG_FILE),
    ...(gate && { causes: causesOf(gate.changes) }),
    scope: [...(await cautionsOn(run, actor)), ...objections.cautions, scopeOf(record)].join(" "),
    facts: factsOf(run, rows),
    answer: answerOf(run),
    notes: [
      ...objections.notes,
      ...(record.closing?.error ? [record.closing.error] : []),
      ...((gate ? null : record.set)?.coverage.gaps.map(
        ({ reason, nextStep }) => `coverage is incomplete because ${reason}. ${nextStep}`,
      ) ?? []),
      ...(record.report?.notes ?? []),
    ],
    rows,
  };
}
