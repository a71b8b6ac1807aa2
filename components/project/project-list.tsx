"use client";

import { LoaderCircle, SearchX } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { links } from "@/components/links";
import { NeedList, needTerm } from "@/components/overview/need-list";
import { StandardStanding } from "@/components/overview/standard-standing";
import type { Summaries } from "@/components/overview/use-summaries";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { Panel } from "@/components/ui/panel";
import { EmptyState } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import type { SummaryPage, SummaryRow } from "@/server/overview/list-summaries";
import { uniqueBy } from "@/server/platform/collections";

function Checked({ row: { checkedAt, confirmed } }: { row: SummaryRow }): ReactNode {
  return (
    <span className="flex items-center gap-1.5 text-xs text-muted">
      {!confirmed && <LoaderCircle aria-hidden size={12} className="animate-spin" />}
      {checkedAt === null ? (
        "Checking for the first time"
      ) : (
        <span>
          {confirmed ? "Checked" : "Checking; last checked"} <RelativeTime at={checkedAt} />
        </span>
      )}
    </span>
  );
}

interface Look {
  /** For a directory of projects: paths and bars, with each need as a badge. */
  brief?: boolean;
  /** More about a project, beside its name. */
  detail?: (projectId: string) => ReactNode;
}

function ProjectItem({ row, brief = false, detail }: Look & { row: SummaryRow }): ReactNode {
  const { project, summary, confirmed } = row;
  const { standards = [], needs = [] } = summary ?? {};
  const terms = needs.map((need) => needTerm(project.id, need));
  return (
    <li className="flex flex-col gap-2.5 px-4 py-3">
      <div className="flex items-start gap-4">
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4 gap-y-1">
          <div className="min-w-0 flex-1 basis-56">
            <h3 className="flex items-center gap-2">
              <Link
                href={links.project(project.id)}
                title={project.path}
                className="truncate font-semibold hover:underline"
              >
                {project.name}
              </Link>
              {project.example && <Badge>Example</Badge>}
            </h3>
            {brief && <p className="my-0.5 truncate font-mono text-xs text-muted">{project.path}</p>}
            <Checked row={row} />
          </div>
          {detail?.(project.id)}
        </div>
        <ButtonLink size="sm" href={links.newRun(project.id)} aria-label={`New run in ${project.name}`}>
          New run
        </ButtonLink>
      </div>
      {standards.map((standard) => (
        <StandardStanding key={standard.id} projectId={project.id} {...{ standard, confirmed, brief }} />
      ))}
      {summary && standards.length === 0 && needs.every(({ kind }) => kind !== "FAULT") && (
        <p className="text-muted">
          No standard is bound.{" "}
          <Link href={links.projectSettings(project.id)} className="text-accent underline">
            Bind one
          </Link>
        </p>
      )}
      {!brief && <NeedList projectId={project.id} needs={needs} />}
      {brief && needs.length > 0 && (
        <p className="flex flex-wrap gap-x-1.5">
          {uniqueBy(terms, ({ word }) => word).map((term) => (
            <Link key={term.word} href={term.href} className="flex h-6 max-w-full items-center overflow-hidden">
              <StatusBadge term={term} />
            </Link>
          ))}
        </p>
      )}
    </li>
  );
}

interface ProjectListProps extends Look {
  title: string;
  summaries: Summaries;
  shown: SummaryPage;
}

/** Each project with its standing, a page at a time. */
export function ProjectList({ title, summaries, shown, ...look }: ProjectListProps): ReactNode {
  const { rows, page, pages, total, needing } = shown;
  const top = useRef<HTMLUListElement>(null);
  const turnTo = (next: number): void => {
    summaries.turnTo(next);
    top.current?.closest("section")?.scrollIntoView();
  };
  return (
    <Panel
      title={title}
      count={total}
      description={needing > 0 && `${needing} ${needing === 1 ? "needs" : "need"} a person.`}
      actions={
        <TextField
          label="Find a project"
          hideLabel
          type="search"
          placeholder="Name, path or standard"
          value={summaries.search}
          onChange={summaries.setSearch}
        />
      }
    >
      {rows.length === 0 ? (
        <EmptyState icon={SearchX} title={summaries.isNarrowed ? "No project matches" : "No projects are listed"} />
      ) : (
        <ul ref={top} className="divide-y">
          {rows.map((row) => (
            <ProjectItem key={row.project.id} row={row} {...look} />
          ))}
        </ul>
      )}
      <Pager page={page} pages={pages} onTurn={turnTo} />
    </Panel>
  );
}
