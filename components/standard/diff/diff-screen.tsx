"use client";

import { useQuery } from "@tanstack/react-query";
import { ArrowLeftRight, SearchX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { ButtonLink, IconButton } from "@/components/ui/button";
import { SelectField } from "@/components/ui/fields";
import { Page, PageHeader } from "@/components/ui/page";
import { EmptyState, Loaded } from "@/components/ui/states";
import { setUrlParams } from "@/components/ui/use-url-state";
import type { StandardRef } from "@/server/standards/provision-ref";
import { StandardField } from "../standard-field";
import { Differences } from "./differences";

export function DiffScreen(): ReactNode {
  const trpc = useTRPC();
  const params = useSearchParams();
  const [id = "", from = "", to = "", projectId = ""] = ["id", "from", "to", "project"].map(
    (key) => params.get(key) ?? "",
  );
  const toId = params.get("toId") || id;
  const isNamed = ![id, from, to].includes("");
  const stored = useQuery(trpc.standards.list.queryOptions()).data ?? [];
  const projects = useQuery(trpc.projects.list.queryOptions()).data ?? [];
  const diff = useQuery(
    trpc.standards.diff.queryOptions({ id, from, to, toId, projectId: projectId || undefined }, { enabled: isNamed }),
  );
  if (!isNamed) {
    return (
      <Page>
        <EmptyState
          icon={SearchX}
          title="This link names nothing to compare"
          action={<ButtonLink href={links.standards}>See the standards</ButtonLink>}
        >
          Open a standard, and choose Compare.
        </EmptyState>
      </Page>
    );
  }
  const [before, after] = [
    { id, revision: from },
    { id: toId, revision: to },
  ];
  const show = (first: StandardRef, second: StandardRef): void =>
    setUrlParams({
      id: first.id,
      from: first.revision,
      to: second.revision,
      toId: second.id === first.id ? null : second.id,
    });
  return (
    <Page>
      <PageHeader
        title="Compare standards"
        crumbs={[
          { label: "Standards", href: links.standards },
          { label: toId, href: links.standard(after) },
        ]}
        description="Provisions are matched by their words, since a label can mean another text in the next revision."
      />
      <div className="flex flex-col gap-5">
        <div className="grid grid-cols-[minmax(0,1fr)_auto_minmax(0,1fr)] items-end gap-3 sm:grid-cols-[minmax(0,1fr)_auto_minmax(0,1fr)_minmax(0,1fr)]">
          <StandardField label="From" standards={stored} value={before} onChange={(first) => show(first, after)} />
          <IconButton icon={ArrowLeftRight} label="Swap" className="mb-0.5" onClick={() => show(after, before)} />
          <StandardField label="To" standards={stored} value={after} onChange={(second) => show(before, second)} />
          <SelectField
            label="Show the bindings of"
            className="max-sm:col-span-3"
            value={projectId}
            onChange={(project) => setUrlParams({ project })}
          >
            <option value="">No project</option>
            {projects.map((project) => (
              <option key={project.id} value={project.id}>
                {project.name}
              </option>
            ))}
          </SelectField>
        </div>
        <Loaded query={diff} rows={8}>
          {(loaded) => <Differences diff={loaded} />}
        </Loaded>
      </div>
    </Page>
  );
}
