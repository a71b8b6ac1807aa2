"use client";

import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useApplied } from "@/components/run/change/use-applied";
import { useTRPC } from "@/components/trpc";
import { Loaded, Loading } from "@/components/ui/states";
import type { RunDetail } from "@/server/runs/read-runs";
import { draftOf, type Draft } from "./draft";

type Form = (draft?: Draft) => ReactNode;

function OfRun({ run, form }: { run: RunDetail; form: Form }): ReactNode {
  const params = useSearchParams();
  const [label, instanceId, applied] = [params.get("label"), params.get("record"), useApplied(run)];
  if (applied === undefined) return <Loading rows={6} />;
  return form(draftOf(run, applied, label && instanceId ? { label, instanceId } : undefined));
}

function Earlier({ id, form }: { id: string; form: Form }): ReactNode {
  const query = useQuery(useTRPC().runs.get.queryOptions({ id }));
  return (
    <Loaded query={query} rows={6}>
      {(run) => <OfRun run={run} form={form} />}
    </Loaded>
  );
}

/** The address names the earlier run, since its request and its patch would not fit there. */
export function WithDraft({ children }: { children: Form }): ReactNode {
  const id = useSearchParams().get("from");
  return id ? <Earlier key={id} id={id} form={children} /> : children();
}
