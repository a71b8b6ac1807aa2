"use client";

import { useQuery } from "@tanstack/react-query";
import { GitCompareArrows, SearchX } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { ButtonLink } from "@/components/ui/button";
import { SelectField, TextField } from "@/components/ui/fields";
import { Page, PageHeader } from "@/components/ui/page";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { setUrlParams, useUrlChoice } from "@/components/ui/use-url-state";
import { useUrlText } from "@/components/ui/use-url-text";
import { isSameStandard, type StandardRef } from "@/server/standards/provision-ref";
import { counterpartsOf } from "@/server/standards/revisions/counterpart";
import { compareStandards } from "@/server/standards/revisions/order";
import type { StandardOutline } from "@/server/standards/store/standard-text";
import { ColourPicker, ColourProvider } from "./colours/colours";
import { ColourLegend } from "./colours/legend";
import { ExtractionReport } from "./extraction-report";
import { LicenceMark } from "./licence-mark";
import { ManageButtons } from "./manage/manage-buttons";
import { RetiredNotice } from "./manage/retired-notice";
import { ProvisionList } from "./provision-list";
import { Reader } from "./reader";

function Revisions({ standard }: { standard: StandardRef }): ReactNode {
  const router = useRouter();
  const stored = useQuery(useTRPC().standards.list.queryOptions()).data ?? [];
  const revisions = stored.filter(({ id }) => id === standard.id);
  const earlier = revisions.findLast((each) => compareStandards(each, standard) < 0);
  const other =
    earlier ?? counterpartsOf(standard, stored)[0] ?? stored.find((each) => !isSameStandard(each, standard));
  if (!other) return null;
  return (
    <>
      <ButtonLink
        icon={GitCompareArrows}
        href={compareStandards(other, standard) < 0 ? links.diff(other, standard) : links.diff(standard, other)}
      >
        Compare
      </ButtonLink>
      {revisions.length > 1 && revisions.some((each) => isSameStandard(each, standard)) && (
        <SelectField
          label="Revision"
          hideLabel
          value={standard.revision}
          onChange={(revision) => router.push(links.standard({ ...standard, revision }))}
        >
          {revisions.map(({ revision }) => (
            <option key={revision} value={revision}>
              Revision {revision}
            </option>
          ))}
        </SelectField>
      )}
    </>
  );
}

function Document({ standard, outline }: { standard: StandardRef; outline: StandardOutline }): ReactNode {
  const { summary, sections } = outline;
  const [text, setText] = useUrlText("q");
  const [chosen] = useUrlChoice("tab", ["text", "provisions", "report"]);
  const tab = text ? "provisions" : chosen;
  return (
    <>
      <PageHeader
        title={
          <>
            {standard.id}{" "}
            <span className="ml-1 text-sm font-normal tracking-normal text-muted">revision {standard.revision}</span>
          </>
        }
        crumbs={[{ label: "Standards", href: links.standards }]}
        description={summary.title}
        actions={
          <>
            <LicenceMark standard={standard} />
            <Revisions standard={standard} />
            <ColourPicker standard={standard} />
            <TextField
              label="Search the provisions"
              hideLabel
              type="search"
              maxLength={200}
              placeholder="Search by label, section or words"
              className="w-72"
              value={text}
              onChange={setText}
            />
            <ManageButtons standard={standard} />
          </>
        }
      />
      <RetiredNotice standard={standard} className="mb-4" />
      <Tabs
        label="Views of the standard"
        tabs={[
          { id: "text", label: "Text" },
          { id: "provisions", label: "Provisions", badge: summary.provisions },
          {
            id: "report",
            label: "Extraction report",
            badge: summary.warnings.length + summary.strayKeywords || undefined,
          },
        ]}
        value={tab}
        onChange={(id) => setUrlParams({ tab: id === "text" ? null : id, q: null })}
      >
        {tab === "report" ? (
          <ExtractionReport outline={outline} />
        ) : (
          <ColourProvider standard={standard}>
            <ColourLegend />
            {tab === "text" ? (
              <Reader standard={standard} sections={sections} />
            ) : (
              <ProvisionList standard={standard} text={text} />
            )}
          </ColourProvider>
        )}
      </Tabs>
    </>
  );
}

export function StandardScreen(): ReactNode {
  const params = useSearchParams();
  const standard = { id: params.get("id") ?? "", revision: params.get("revision") ?? "" };
  const isNamed = standard.id !== "" && standard.revision !== "";
  const outline = useQuery(
    useTRPC().standards.outline.queryOptions(standard, { enabled: isNamed, staleTime: Infinity }),
  );
  return (
    <Page wide>
      {isNamed ? (
        <Loaded query={outline} rows={10}>
          {(loaded) => <Document key={links.standard(standard)} standard={standard} outline={loaded} />}
        </Loaded>
      ) : (
        <EmptyState
          icon={SearchX}
          title="This link names no standard"
          action={<ButtonLink href={links.standards}>See the standards</ButtonLink>}
        >
          It needs both an id and a revision.
        </EmptyState>
      )}
    </Page>
  );
}
