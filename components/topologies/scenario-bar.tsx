"use client";

import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { LANE_ORDER, LANE_TERMS } from "@/components/board/terms";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { RelativeTime } from "@/components/ui/time";
import { addressOf, NO_BOARD } from "@/server/boards/lab/address";
import type { LabBoard } from "@/server/boards/lab/lab-board";
import { boardAt } from "@/server/boards/lab/timeline";
import { listSome } from "@/server/platform/words";
import type { Scenario, Scene } from "./scene";
import { Stepper } from "./stepper";
import { changeAddress } from "./use-address";

function Standing({ board: { packages, issuedStep } }: { board: LabBoard }): ReactNode {
  return (
    <p className="flex flex-wrap gap-1.5">
      <Badge>{issuedStep ? `Issued: ${issuedStep}` : "No run"}</Badge>
      {LANE_ORDER.map((lane) => {
        const ids = packages.filter((work) => work.lane === lane).map(({ id }) => id);
        const term = { ...LANE_TERMS[lane], word: `${LANE_TERMS[lane].word}: ${listSome(ids)}` };
        return ids.length > 0 && <StatusBadge key={lane} term={term} />;
      })}
    </p>
  );
}

/** Names the board itself, where the address follows a mission that may move on. */
function linkTo(board: LabBoard): string {
  const url = new URL(window.location.href);
  for (const [key, value] of Object.entries(addressOf(board))) if (value) url.searchParams.set(key, value);
  return url.href;
}

interface ScenarioBarProps {
  scenario: Scenario;
  scene: Scene;
  /** What is being followed, if anything is. */
  children?: ReactNode;
}

/** Says what the board is, and steps through its scenario. */
export function ScenarioBar({ scenario: { timeline, home }, scene, children }: ScenarioBarProps): ReactNode {
  const { board, place, count, says, at, edited, atHome } = scene;
  const go = (to: number, push = false): void =>
    changeAddress(
      to < timeline.length ? { at: String(to + 1), ...addressOf(boardAt(timeline, to)) } : { at: null, ...NO_BOARD },
      { push },
    );
  const pinned = home !== null && place === timeline.length && !atHome;
  return (
    <section aria-label="This board" className="flex flex-col gap-2.5 rounded-lg border bg-surface px-4 py-3">
      {children}
      {count > 1 && <Stepper {...{ place, count, says }} onChange={go} />}
      <div className="flex flex-wrap items-start gap-x-4 gap-y-2">
        <div className="flex min-w-0 flex-1 basis-72 flex-col gap-1.5">
          <p aria-live="polite" className="font-medium wrap-anywhere">
            {edited ? "This board has been edited, or comes from a link." : says}{" "}
            {!edited && at && !Number.isNaN(Date.parse(at)) && (
              <span className="text-xs font-normal text-muted">
                <RelativeTime at={at} />
              </span>
            )}
          </p>
          <Standing board={board} />
        </div>
        <div className="flex gap-2">
          {count > 0 && (edited || pinned) && (
            <Button size="sm" icon={RotateCcw} onClick={() => go(place, true)}>
              Reset
            </Button>
          )}
          <CopyButton showLabel label="Copy link" text={() => linkTo(board)} />
        </div>
      </div>
    </section>
  );
}
