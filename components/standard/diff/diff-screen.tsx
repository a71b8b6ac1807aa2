"use client";

import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { ButtonLink } from "@/components/ui/button";
import { SelectField } from "@/components/ui/fields";
import { Page, PageHeader } from "@/components/ui/page";
import { EmptyState, Loaded } from "@/components/ui/states";
import { setUrlParams } from "@/components/ui/use-url-state";
import { Differences } from "./differences";

export function DiffScreen(): ReactNode {
  const trpc = useTRPC();
  const params = useSearchParams();
  const [id = "", from = "", to = "", projectId = ""] = ["id", "from", "to", "project"].map(
    (key) => params.get(key) ?? "",
  );
  const isNamed = ![id, from, to].includes("");
  const revisions = useQuery(trpc.standards.list.queryOptions()).data?.filter((each) => each.id === id) ?? [];
  const projects = useQuery(trpc.projects.list.queryOptions()).data ?? [];
  const diff = useQuery(
    trpc.standards.diff.queryOptions({ id, from, to, projectId: projectId || undefined }, { enabled: isNamed }),
  );
  if (!isNamed) {
    return (
      <Page>
        <EmptyState
          icon={SearchX}
          title="This link names no revisions"
          action={<ButtonLink href={links.standards}>See the standards</ButtonLink>}
        >
          Open a standard that has two, and choose Compare revisions.
        </EmptyState>
      </Page>
    );
  }
  const revisionField = (label: string, key: string, value: string): ReactNode => (
    <SelectField label={label} value={value} onChange={(revision) => setUrlParams({ [key]: revision })}>
      {[...new Set([...revisions.map(({ revision }) => revision), value])].map((revision) => (
        <option key={revision} value={revision}>
          Revision {revision}
        </option>
      ))}
    </SelectField>
  );
  return (
    <Page>
      <PageHeader
        title="Compare revisions"
        crumbs={[
          { label: "Standards", href: links.standards },
          { label: id, href: links.standard({ id, revision: to }) },
        ]}
        description="Provisions are matched by their words, since a label can mean another text in the next revision."
      />
      <div className="flex flex-col gap-5">
        <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
          {revisionField("From", "from", from)}
          {revisionField("To", "to", to)}
          <SelectField
            label="Show the bindings of"
            className="max-sm:col-span-2"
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
