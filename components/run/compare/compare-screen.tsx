"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { GitCompare } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Page, PageHeader } from "@/components/ui/page";
import { Card } from "@/components/ui/panel";
import { EmptyState, Loaded } from "@/components/ui/states";
import { useUrlState } from "@/components/ui/use-url-state";
import { ComparedFiles } from "./compared-files";
import { ComparedProvisions } from "./compared-provisions";
import { RunPicker, RunSide } from "./run-side";

export function CompareScreen(): ReactNode {
  const [[a], [b]] = [useUrlState("a"), useUrlState("b")];
  const query = useQuery(useTRPC().audit.compare.queryOptions(a && b ? { a, b } : skipToken));
  return (
    <Page>
      <PageHeader
        title="Compare runs"
        crumbs={[{ label: "Runs", href: links.runs }]}
        description="What differs in their packets, statuses and changes."
      />
      <div className="grid gap-4 md:grid-cols-2">
        {(["a", "b"] as const).map((side) => (
          <Card key={side} className="flex flex-col gap-3 p-4">
            <RunPicker side={side} />
            {query.data && <RunSide run={query.data[side]} />}
          </Card>
        ))}
      </div>
      {a && b ? (
        <Loaded query={query} rows={6}>
          {(comparison) => (
            <>
              <ComparedProvisions pairs={comparison.provisions} />
              <ComparedFiles comparison={comparison} />
            </>
          )}
        </Loaded>
      ) : (
        <Card>
          <EmptyState icon={GitCompare} title={a || b ? "Choose the other run" : "Choose two runs"}>
            Each list holds the newest runs. For an older one, open it and press Compare.
          </EmptyState>
        </Card>
      )}
    </Page>
  );
}
