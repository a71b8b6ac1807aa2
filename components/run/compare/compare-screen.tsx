"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { ArrowLeftRight, GitCompare } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { REFRESH_MS } from "@/components/matrix/use-matrix";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { SelectField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeader } from "@/components/ui/page";
import { Card } from "@/components/ui/panel";
import { EmptyState, Loaded } from "@/components/ui/states";
import { setUrlParams } from "@/components/ui/use-url-state";
import { formatAddress, isComplete, parseAddress, type Address } from "@/server/projects/matrix/compare/address";
import type { Comparison, Side } from "@/server/projects/matrix/compare/comparison";
import { standardName } from "@/server/standards/provision-ref";
import { ComparedFiles } from "./compared-files";
import { ComparedProvisions } from "./compared-provisions";
import { SidePicker } from "./side-picker";
import { SideSummary } from "./side-summary";
import { SIDES, type SideKey } from "./terms";

/** A project alone is most often held against one of its commits. */
function addressOf(given: string | null, other: string | null): Address {
  const beside = parseAddress(other ?? "");
  if (given !== null || beside.kind === "run") return parseAddress(given ?? "");
  return { kind: "commit", projectId: beside.projectId, ref: "" };
}

function standardsOf({ standards }: Side): string {
  return standards.map(standardName).join(" and ");
}

function Differences({ comparison, asked }: { comparison: Comparison; asked: string | undefined }): ReactNode {
  const { a, b, standardId, rows, files } = comparison;
  return (
    <>
      {standardId === null && (
        <Notice tone="warn" title="These have no standard in common">
          {a.standards.length > 0
            ? `A is on ${standardsOf(a)}, and B on ${standardsOf(b)}. Choose two sides on one standard.`
            : "Neither has a provision to compare."}
        </Notice>
      )}
      {asked && standardId && asked.toLowerCase() !== standardId.toLowerCase() && (
        <Notice tone="warn">
          They do not share {asked}, so they are compared on {standardId}.
        </Notice>
      )}
      {a.standard && b.standard && a.standard.revision !== b.standard.revision && (
        <Notice title={`A is on revision ${a.standard.revision}, and B on ${b.standard.revision}`}>
          Provisions are paired by their words. One that was reworded counts as neither better nor worse.
        </Notice>
      )}
      {rows.length > 0 && <ComparedProvisions comparison={comparison} />}
      {files && a.subject.kind === "run" && b.subject.kind === "run" && (
        <ComparedFiles files={files} runs={{ a: a.subject.run.id, b: b.subject.run.id }} />
      )}
    </>
  );
}

export function CompareScreen(): ReactNode {
  const params = useSearchParams();
  const sides = { a: addressOf(params.get("a"), params.get("b")), b: addressOf(params.get("b"), params.get("a")) };
  const [a, b, standardId] = [formatAddress(sides.a), formatAddress(sides.b), params.get("standard") ?? undefined];
  const isChosen = isComplete(sides.a) && isComplete(sides.b);
  // An old answer may be green for a tree that has moved on, so none is kept after a visit or shown after an error.
  const query = useQuery(
    useTRPC().compare.get.queryOptions(isChosen ? { a, b, standardId } : skipToken, {
      gcTime: 0,
      refetchInterval: SIDES.some((side) => sides[side].kind === "project") && REFRESH_MS,
    }),
  );
  const comparison = query.error ? undefined : query.data;
  const projectOf = (side: SideKey): string => {
    const [address, subject] = [sides[side], comparison?.[side].subject];
    if (address.kind !== "run") return address.projectId;
    return subject?.kind === "run" ? subject.run.project.id : "";
  };
  const choose = (changes: Partial<Record<SideKey | "standard", string>>): void =>
    setUrlParams({ a, b, ...changes, page: null }, { push: true });
  return (
    <Page>
      <PageHeader
        title="Compare"
        crumbs={[{ label: "Runs", href: links.runs }]}
        description="Two runs, commits or projects on one standard. Better and worse say how B stands to A."
        actions={
          <>
            {comparison && comparison.choices.length > 1 && (
              <SelectField
                label="Standard"
                hideLabel
                value={comparison.standardId ?? ""}
                onChange={(standard) => choose({ standard })}
              >
                {comparison.choices.map((id) => (
                  <option key={id}>{id}</option>
                ))}
              </SelectField>
            )}
            <Button icon={ArrowLeftRight} onClick={() => choose({ a: b, b: a })}>
              Swap sides
            </Button>
          </>
        }
      />
      <div className="grid gap-4 md:grid-cols-2">
        {SIDES.map((side) => (
          <Card key={side} role="group" aria-label={`Side ${side.toUpperCase()}`} className="flex flex-col gap-3 p-4">
            <SidePicker
              name={side.toUpperCase()}
              address={sides[side]}
              likelyProject={projectOf(side) || projectOf(side === "a" ? "b" : "a")}
              onChange={(address) => choose({ [side]: formatAddress(address) })}
            />
            {comparison && <SideSummary side={comparison[side]} />}
          </Card>
        ))}
      </div>
      {isChosen ? (
        <Loaded query={{ data: comparison, error: query.error, refetch: query.refetch }} rows={6}>
          {(loaded) => <Differences comparison={loaded} asked={standardId} />}
        </Loaded>
      ) : (
        <Card>
          <EmptyState
            icon={GitCompare}
            title={isComplete(sides.a) || isComplete(sides.b) ? "Choose the other side" : "Choose two sides"}
          >
            Each is a run, a project as it stands, or a commit. For a run that the list lacks, open it and press
            Compare.
          </EmptyState>
        </Card>
      )}
    </Page>
  );
}
