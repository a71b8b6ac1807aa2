import { posix } from "node:path";
import type { RunEvent } from "@/server/audit/events";
import { digestOf } from "@/server/base/digest";
import { listSome } from "@/server/base/words";
import type { LoadedProject } from "@/server/catalog/load-project";
import type { Classification } from "@/server/packet/classify";
import type { PrePass } from "@/server/packet/packet";
import { CONFIG_FILE } from "@/server/projects/config";
import type { StandardRef } from "@/server/projects/provision-ref";
import { implementationReport, normativeReport, verdictReport } from "@/server/verdict/report";
import type { Conclusion } from "../close-run";
import type { Bench, Examination } from "./examine";

export function concludeQuestion({ id, revision }: StandardRef, prePass: PrePass): Conclusion {
  return {
    verdict: null,
    outcome: {
      class: "NORMATIVE",
      standard: { id, revision },
      implementation: null,
      tally: null,
      regressions: 0,
      changedFiles: 0,
      judged: null,
    },
    events: [{ kind: "report.written", report: normativeReport(prePass), notes: [], answer: null }],
  };
}

function notesOn({ config, bindings }: LoadedProject, { changes }: Examination): string[] {
  const governing = [CONFIG_FILE, ...config.standards.flatMap(({ path }) => (path ? [posix.normalize(path)] : []))];
  const edited = changes.map(({ path }) => path).filter((path) => governing.includes(path));
  return [
    ...(edited.length > 0 ? [`the change edits ${listSome(edited)}; this run used what stood there before.`] : []),
    ...bindings.problems.map(({ message }) => message),
  ];
}

interface Ending {
  project: LoadedProject;
  classification: Classification;
  bench: Bench;
  final: Examination;
}

export function concludeChange({ project, classification, bench: { set, workspace }, final }: Ending): Conclusion {
  const { epoch, fingerprint, changes, judgement, regressions, evidence } = final;
  const notes = notesOn(project, final);
  const aftermath = { implementation: evidence.implementation, regressions, notes };
  const report =
    set && judgement
      ? verdictReport(set, judgement, aftermath)
      : implementationReport(classification.reason, aftermath);
  const verdict: RunEvent[] =
    set && judgement
      ? [{ kind: "verdict.reached", epoch, setId: set.setId, verdict: judgement.verdict, tally: judgement.tally }]
      : [];
  return {
    verdict: judgement?.verdict ?? null,
    outcome: {
      class: classification.class,
      standard: set?.standard ?? null,
      implementation: evidence.implementation.status,
      tally: judgement?.tally ?? null,
      regressions: regressions.length,
      changedFiles: changes.length,
      judged: { base: workspace.base, final: fingerprint, configDigest: digestOf(project.config) },
    },
    events: [...verdict, { kind: "report.written", report, notes, answer: null }],
  };
}
