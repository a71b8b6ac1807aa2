"use client";

import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Facts } from "@/components/ui/facts";
import { TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { RunBadges } from "@/components/ui/run-badges";
import { StrengthCounts } from "@/components/ui/strength-badge";
import { GATE_RESULTS } from "@/components/ui/vocabulary";
import { blankedNote } from "@/server/audit/blanked-note";
import type { OpenedExport } from "@/server/audit/open-export";
import { matcherOf } from "@/server/audit/timeline";
import { plural, spelledOut } from "@/server/platform/words";
import { Timeline } from "../timeline";

const PAGE = 200;

/** Of the last epoch, and only where all of a valid trail is at hand. */
function strengthsOf({ valid, leftOut, moments }: OpenedExport): ReactNode {
  const judged = moments.flatMap(({ event }) => (event.kind === "constraint.judged" ? event : []));
  const findings = judged.filter(({ epoch }) => epoch === judged.at(-1)?.epoch).map(({ finding }) => finding);
  if (!valid || leftOut > 0 || !findings.some(({ strength }) => strength)) return null;
  return (
    <span className="flex flex-wrap gap-1.5">
      <StrengthCounts findings={findings} />
    </span>
  );
}

function factsOf(opened: OpenedExport): [string, ReactNode][] {
  const { valid, verdict, regressions, lostEvidence, gate, runId, signer, fingerprint, moments } = opened;
  const first = moments[0]?.event;
  const claimed = gate ? GATE_RESULTS[gate].word : verdict;
  // A file that failed its check must not wear a verdict's colour.
  const recomputed = valid
    ? (verdict !== null || gate !== null || regressions > 0) && (
        <RunBadges run={{ state: "FINISHED", verdict, regressions, lostEvidence, gate }} />
      )
    : claimed && `${claimed}, from a file that cannot be relied upon`;
  return [
    [
      gate ? "Recomputed result" : "Recomputed verdict",
      recomputed || (valid ? "The run reached none." : "None could be recomputed."),
    ],
    ["Satisfied", strengthsOf(opened)],
    ["Request", first?.kind === "run.queued" && `${first.project.name}: ${spelledOut(first.order.request)}`],
    ["Run", runId && <code>{runId}</code>],
    ["Git tree", fingerprint && <code>{fingerprint}</code>],
    [
      valid ? "Signed by" : "Claimed signer",
      signer && (
        <>
          <code>{signer.keyId}</code>
          {signer.trusted !== null && (signer.trusted ? " (the trusted key)" : " (not the trusted key)")}
        </>
      ),
    ],
  ];
}

function Events({ opened: { moments, leftOut } }: { opened: OpenedExport }): ReactNode {
  const [search, setSearch] = useState("");
  const [most, setMost] = useState(PAGE);
  const matches = moments.filter(matcherOf({ search }));
  return (
    <Panel
      title="Timeline"
      className="overflow-hidden"
      description={leftOut > 0 && `${plural(leftOut, "more event")} passed the same check, and are too many to show.`}
      actions={
        <TextField
          hideLabel
          type="search"
          label="Search events"
          placeholder="Search events"
          value={search}
          onChange={setSearch}
        />
      }
    >
      <div className="-mt-px">
        <Timeline ofRun stored={false} moments={matches.slice(0, most)} />
      </div>
      <div className="flex min-h-10 items-center justify-between gap-2 border-t px-4 py-1.5">
        <p aria-live="polite" className="text-xs text-muted">
          Showing {Math.min(most, matches.length)} of {plural(matches.length, "event")}
        </p>
        {matches.length > most && (
          <Button size="sm" onClick={() => setMost(most + PAGE)}>
            Show more
          </Button>
        )}
      </div>
    </Panel>
  );
}

export function OpenedExportView({ opened }: { opened: OpenedExport }): ReactNode {
  const { valid, problems, faultAt, events, signer, moments, reviewers, blankedDiffs } = opened;
  return (
    <>
      <Panel padded title="Result">
        <div className="flex flex-col gap-3">
          {valid ? (
            <Notice tone="good" title="The export is valid">
              Its {plural(events, "event")} form one sealed chain, and the recorded evidence gives the recorded result.
            </Notice>
          ) : (
            <Notice
              tone="bad"
              title={`The export is not valid${faultAt ? `: event ${faultAt} is the first at fault` : ""}`}
            >
              {problems.map((problem, index) => (
                <p key={index}>{problem}</p>
              ))}
            </Notice>
          )}
          {blankedDiffs > 0 && <Notice title="Secrets were blanked">{blankedNote(blankedDiffs)}</Notice>}
          {signer?.trusted === null && (
            <Notice tone="warn" title="No key to trust was given">
              So this does not show who made the trail: anyone can sign one.
            </Notice>
          )}
          <Facts facts={factsOf(opened)} />
        </div>
      </Panel>
      {reviewers.length > 0 && (
        <Panel title="Reviewers" className="overflow-hidden">
          <div className="-mt-px">
            <Timeline ofRun={false} stored={false} moments={reviewers} />
          </div>
        </Panel>
      )}
      {moments.length > 0 && <Events opened={opened} />}
    </>
  );
}
