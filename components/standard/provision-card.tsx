"use client";

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { StatusBadge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { CopyButton } from "@/components/ui/copy-button";
import { Loaded, type Loadable } from "@/components/ui/states";
import { modalityTerm } from "@/components/ui/vocabulary";
import { spelledOut } from "@/server/platform/words";
import type { ProvisionDetail } from "@/server/standards/store/provision-detail";
import { ProjectStanding } from "./colours/project-standing";
import { ProvisionActions } from "./corrections/provision-actions";
import { PlaceLink } from "./place-link";
import { ProvisionContext } from "./provision-context";

function factsOf(provision: ProvisionDetail): { term: string; values: ReactNode[] }[] {
  const { standard, section, page, condition, values, groups, references, namesakes, name } = provision;
  return [
    {
      term: "Place",
      values: [
        <>
          <PlaceLink standard={standard} at={{ section }} className="link">
            Section {section}
          </PlaceLink>
          {page !== null && `, page ${page}`}
        </>,
      ],
    },
    { term: "Condition", values: condition ? [condition] : [] },
    { term: "Values", values: values.length > 0 ? [values.join(", ")] : [] },
    { term: "One of", values: groups.map(({ description }) => description) },
    {
      term: "Refers to",
      values: references.map(({ kind, words, target }, index) =>
        target ? (
          <PlaceLink key={index} standard={standard} at={target} className="link">
            {words}
          </PlaceLink>
        ) : (
          `${words} (${kind === "document" ? "another document" : "not in this standard"})`
        ),
      ),
    },
    {
      term: "Same label",
      values: namesakes.map((other) => (
        <PlaceLink key={other.instanceId} standard={standard} at={{ provision: other.instanceId }} className="link">
          {other.label} in section {other.section}
        </PlaceLink>
      )),
    },
    { term: "In onus.json", values: [<Code key="name">{name}</Code>] },
  ].filter((fact) => fact.values.length > 0);
}

function Particulars({ provision }: { provision: ProvisionDetail }): ReactNode {
  return (
    <div className="flex flex-col gap-3 p-4 wrap-anywhere">
      <p className="whitespace-pre-line">
        <ProvisionContext provision={provision} />
        {spelledOut(provision.text)}
      </p>
      <ProjectStanding instanceId={provision.instanceId} />
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-2 border-t pt-3 text-xs/5">
        {factsOf(provision).map(({ term, values }) => (
          <div key={term} className="contents">
            <dt className="text-muted">{term}</dt>
            <dd>
              {values.map((value, index) => (
                <p key={index}>{value}</p>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <ProvisionActions provision={provision} />
    </div>
  );
}

/** Beside the text on a wide screen, and a sheet over its foot on a narrow one. */
export function ProvisionCard({
  query,
  onClose,
}: {
  query: Loadable<ProvisionDetail>;
  onClose: () => void;
}): ReactNode {
  const provision = query.data;
  return (
    <aside
      aria-label="Provision"
      onKeyDown={({ key }) => key === "Escape" && onClose()}
      className="fixed inset-x-2 bottom-2 z-20 max-h-[42dvh] overflow-y-auto rounded-lg border bg-surface max-xl:shadow-xl sm:left-auto sm:w-96 xl:sticky xl:top-4 xl:bottom-auto xl:max-h-[calc(100dvh-2rem)] xl:w-auto"
    >
      <div className="sticky top-0 flex items-center gap-1 border-b bg-surface py-2 pr-2 pl-4">
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2">
          <h2 className="font-semibold wrap-anywhere">{provision?.label ?? "Provision"}</h2>
          {provision && <StatusBadge term={modalityTerm(provision.modality, provision.negated)} />}
        </div>
        {provision && (
          <CopyButton
            label="Copy a link to this provision"
            text={() => `${window.location.origin}${links.provision(provision)}`}
          />
        )}
        <IconButton icon={X} label="Close the provision" onClick={onClose} />
      </div>
      <Loaded query={query}>{(loaded) => <Particulars provision={loaded} />}</Loaded>
    </aside>
  );
}
