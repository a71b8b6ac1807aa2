"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { BrokenChainNotice } from "@/components/audit/chain-state";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { SelectField } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { RunBadges } from "@/components/ui/run-badges";
import { useUrlState } from "@/components/ui/use-url-state";
import { outcomeOf } from "@/components/ui/vocabulary";
import { spelledOut } from "@/server/platform/words";
import type { ComparedRun } from "@/server/runs/compare-runs";

export function RunPicker({ side }: { side: "a" | "b" }): ReactNode {
  const [id, choose] = useUrlState(side);
  const runs = useQuery(useTRPC().runs.list.queryOptions({ limit: 100 })).data?.runs ?? [];
  return (
    <SelectField label={`Run ${side.toUpperCase()}`} value={id ?? ""} onChange={choose}>
      <option value="">Choose a run</option>
      {id && !runs.some((run) => run.id === id) && <option value={id}>{id}</option>}
      {runs.map(({ id: each, createdAt, project, order }) => (
        <option key={each} value={each}>
          {new Date(createdAt).toLocaleString("en", { dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" })} ·{" "}
          {project.name} · {spelledOut(order.request.slice(0, 80))}
        </option>
      ))}
    </SelectField>
  );
}

export function RunSide({ run }: { run: ComparedRun }): ReactNode {
  const { id, order, chain, standard, setId, coverageComplete, fingerprint } = run;
  const facts = [
    standard,
    setId && `set ${setId}`,
    coverageComplete !== null && `coverage ${coverageComplete ? "complete" : "incomplete"}`,
    fingerprint && `tree ${fingerprint.slice(0, 8)}`,
  ];
  return (
    <div className="flex flex-col gap-1.5">
      <BrokenChainNotice chain={chain} />
      <RunBadges run={outcomeOf(run)} />
      <Link href={links.run(id)} className="line-clamp-3 font-medium wrap-anywhere hover:text-accent hover:underline">
        {spelledOut(order.request)}
      </Link>
      <p className="text-xs wrap-anywhere text-muted">{facts.filter(Boolean).join(" · ")}</p>
    </div>
  );
}
